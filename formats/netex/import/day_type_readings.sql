-- One row per date of a day type's assignments, within their validity. An exclusion wins, whatever their order.

with asked as (
    select
        assignment as key,
        unnest(validity_ids) as validity_id,
        date
    from target.assigned_dates
    join target.assigned_spans using (assignment)
    where is_meant
),

judged as (
    select
        day_type_id,
        dates.date,
        is_available,
        is_named,
        for_planner,
        is_meant and key is null as holds
    from target.assigned_dates as dates
    join target.assigned_spans using (assignment)
    left join target.ruled_out('asked') as outside
        on key = assignment
        and outside.date = dates.date
),

kinds as (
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
join kinds using (day_type_id)
group by day_type_id, date, only_removes
