-- One row per trip or journey of the input that has $name as an id or a code, in any letter case.
-- Each has the journeys that it became, of which headways make several, or the reason why it was left out.
-- imported_journeys has the input's journeys, with one row for each departure of a headway. Each is either in
-- kept_journeys, with its id in the timetable, or in left_out_journeys. `place` is where it stands in the input.
-- Nullable: place, line, calendar, reason, detail

with names as (
    select
        journey_key,
        unnest([id, source_id, gtfs ->> 'trip_id', public_code, private_code]) as name
    from target.imported_journeys

    union all

    select
        journey_key,
        unnest([id, split_part(id, ':', -1)])
    from target.kept_journeys

    union all

    select
        journey_key,
        dated.id
    from target.dated_journey_ids as dated
    join target.kept_journeys as kept on kept.id = journey_id
),

runs as (
    select
        journeys.*,
        coalesce(gtfs ->> 'trip_id', source_id, journeys.id) as given_id,
        left_out.reason,
        left_out.detail as why,
        kept.id as journey_id
    from target.imported_journeys as journeys
    left join target.left_out_journeys as left_out using (journey_key)
    left join target.kept_journeys as kept using (journey_key)
    where journey_key in (select journey_key from names where lower(name) = lower($name))
)

select
    given_id as id,
    place,
    min(line_id) as line,
    min(journey_key) as key,
    min(calendar_id) as calendar,
    min(reason) as reason,
    min(why) as detail,
    coalesce(list(journey_id order by journey_key, journey_id) filter (journey_id is not null), []) as journeyIds
from runs
group by given_id, place
order by key
