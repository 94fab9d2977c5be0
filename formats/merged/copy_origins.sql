-- Adds one row to merged_origins per journey of one GTFS or NeTEx input of a merge: its place in that input, such as a
-- file and a row, and why it was left out if it was.
-- Each input has already been imported by itself. The database with the result is attached as `part`, and $input is the
-- input's name. imported_journeys has all its journeys, and kept_journeys those that are in its timetable.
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
