-- One row per call of the old and of the new journey of each change that `diff` found. `id` is that of the change,
-- which gets the `item`s as a list. `old` and `new` are the two timetables.
-- The times are seconds from the start of the day on which the journey leaves, `days_later` than its operating date.
-- Nullable: none
-- Runs after: timetable/compare/changes.sql

with both_sides as (
    select
        'old' as side,
        changes.id,
        pattern_id,
        days_later,
        passing_times.*
    from memory.changes
    join memory.journeys on journey = old_journey
    join old.passing_times on journey_id = journeys.id

    union all by name

    select
        'new' as side,
        changes.id,
        pattern_id,
        days_later,
        passing_times.*
    from memory.changes
    join memory.journeys on journey = new_journey
    join new.passing_times on journey_id = journeys.id
)

select
    id,
    position,
    {
        side: side,
        stop: stop,
        arrives: coalesce(arrival, departure) - 86400 * days_later,
        departs: coalesce(departure, arrival) - 86400 * days_later,
        call_fields: details
    } as item
from both_sides
join memory.calls using (side, pattern_id, position)
