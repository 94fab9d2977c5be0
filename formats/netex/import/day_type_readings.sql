-- One row per date that a day type's assignments add or take away.
-- An assignment that takes a date away wins over one that adds it, whatever their order.
-- assigned_spans has one row per DayTypeAssignment, and assigned_dates has its dates. There, `is_meant` says that the
-- assignment covers the date, and `is_named` that it does so by a date, an operating day or a day bit. `for_planner` is
-- true if OpenTripPlanner would add the date, and false if it would take it away.
-- A validity is the set of conditions, such as ValidBetween, that one frame or object has.

-- Each date with each validity that must hold on it.
-- target.ruled_out takes these rows, and gives each key and date on which some validity does not hold.
with dates_to_check as (
    select
        assignment as key,
        unnest(validity_ids) as validity_id,
        date
    from target.assigned_dates
    join target.assigned_spans using (assignment)
    where is_meant
),

-- An assignment holds on a date that it covers, unless that is outside one of its validities.
judged as (
    select
        day_type_id,
        dates.date,
        is_available,
        is_named,
        for_planner,
        is_meant and outside_validity.key is null as holds
    from target.assigned_dates as dates
    join target.assigned_spans using (assignment)
    left join target.ruled_out('dates_to_check') as outside_validity
        on key = assignment
        and outside_validity.date = dates.date
),

-- Some day types are only lists of exceptions, and add no date at all.
day_types as (
    select
        day_type_id,
        not bool_or(is_available) as only_removes
    from target.assigned_spans
    group by all
)

select
    day_type_id,
    date,
    bool_or(holds and not is_available) as is_removed,
    bool_or(holds and is_available) and not is_removed as is_added,
    bool_or(holds and judged.is_named) and is_added as is_named,
    only_removes,
    coalesce(bool_and(for_planner), false) as runs_for_planner
from judged
join day_types using (day_type_id)
group by day_type_id, date, only_removes
