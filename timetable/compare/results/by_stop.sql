-- One row per stop whose journeys have changed, with the number of dated journeys of each kind of change.
-- memory.concerned has one row for each side (the old and the new journey) of each change, which is made on `days`
-- dates. `tally_of` sums `days` into a column for each kind. A stop goes by the short id that both timetables share.
-- Nullable: none
-- Runs after: timetable/compare/changes.sql

with change_patterns as (
    select
        kind,
        days,
        min(pattern_id) filter (side = 'old') as old_pattern_id,
        min(pattern_id) filter (side = 'new') as new_pattern_id
    from memory.concerned
    group by id, kind, days
),

-- Changes that share their patterns share their stops, so they are summed before the stops are joined in.
pattern_changes as (
    select
        kind,
        old_pattern_id,
        new_pattern_id,
        sum(days) as days
    from change_patterns
    group by all
),

sides as (
    select
        *,
        unnest(['old', 'new']) as side,
        unnest([old_pattern_id, new_pattern_id]) as pattern_id
    from pattern_changes
),

-- A stop counts once, though both patterns call at it.
stops as (
    select distinct
        kind,
        days,
        old_pattern_id,
        new_pattern_id,
        stop as id
    from sides
    join memory.calls using (side, pattern_id)
),

names as (
    select
        short_id as id,
        arg_min(name, side) as name
    from memory.objects
    where kind = 'stop'
    group by all
),

stop_changes as (
    from stops
    join names using (id)
)

from tally_of('stop_changes')
order by total desc, id
