-- Adds one row to merged_origins per journey of one GTFS or NeTEx input: where it stood, and why it was left out if it
-- was. The input's target store is attached as `part`, and $input is its name.
-- Runs after: schemas/import.sql as part

insert into source.merged_origins by name
select
    $input::varchar as file,
    kept.id as journey_id,
    coalesce(journeys.source_id, journeys.id) as source_id,
    journeys.line_id,
    journeys.public_code,
    journeys.place,
    left_out.reason,
    left_out.detail
from part.imported_journeys as journeys
left join part.kept_journeys as kept on kept.journey_key = journeys.journey_key
left join part.left_out_journeys as left_out on left_out.journey_key = journeys.journey_key
order by journeys.journey_key, kept.id
