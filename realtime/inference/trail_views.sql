-- The views of what is inferred from positions. `trail_rows` has a row for each time that a journey's trail was saved,
-- and a trail is the positions that were reported for a dated journey.
-- Runs after: none

-- One row per trail, as it was last saved. The lists of times are left out, since DuckDB would hold them all in memory.
create view last_trails as
select
    id as journey_id,
    date,
    version,
    outcome,
    vehicles,
    delay
from memory.main.trail_rows
qualify row_number() over (partition by id, date order by version desc) = 1;

-- A vehicle that runs the 07:30 under the name of the 07:00 looks half an hour late. So a run is not believed if it
-- keeps the times of another journey much better, from the same stop on the same line, and no vehicle ran that one.
create view observations.trails as
with starts as (
    select
        journey_id,
        date,
        line_id,
        stop_id,
        epoch(departs_at) as starts_at,
        outcome is not distinct from 'followed' as is_followed,
        delay
    from memory.observations.plan
    left join memory.main.last_trails using (journey_id, date)
    where position = 1
),

mistaken as (
    select distinct
        own.journey_id,
        own.date,
        true as is_mistaken
    from (from starts where is_followed and abs(delay) > 5 * 60) as own
    join (from starts where not is_followed) as other using (line_id, stop_id)
    where own.starts_at + own.delay - other.starts_at
        between -least(5 * 60, abs(own.delay) / 2) and least(15 * 60, abs(own.delay) / 2)
)

select
    journey_id,
    date,
    if(is_mistaken, 'fits_another', outcome) as outcome,
    vehicles
from memory.main.last_trails
left join mistaken using (journey_id, date)
where len(vehicles) > 0;

create view inferred_events as
select
    journey_id as inferred_journey,
    date as inferred_date,
    passing.position as inferred_position,
    passing.kind as inferred_kind,
    make_timestamptz(1000 * passing.passedAt) as inferred_at,
    passing.uncertainty
from (
    select
        id as journey_id,
        date,
        unnest(passings) as passing
    from memory.main.trail_rows as saved
    semi join (
        from memory.main.last_trails
        semi join (from memory.observations.trails where outcome = 'followed') using (journey_id, date)
    ) as believed
        on believed.journey_id = saved.id
        and believed.date = saved.date
        and believed.version = saved.version
);

comment on view observations.trails is
    'One row per dated journey that a vehicle reported, with whether its positions could be followed along it.';
