-- One row for all, and one per operator, line, stop and day: the planned events of kind $kind against what happened.
-- The days are those from the first poll to the last. What is not yet due, and not cancelled, is left out.

with watched as (
    select min(at_time) as first_at, max(at_time) as last_at
    from (select polled_at as at_time from observations.polls union all select observed_at from observations.log)
),

due as (
    select
        events.*,
        timezone(time_zone, planned_at)::date as day,
        epoch(actual_at - planned_at) as delay
    from observations.events, watched
    where kind = $kind
        and day between timezone(time_zone, first_at)::date and timezone(time_zone, last_at)::date
        and day between $first::date and $last::date
        and (planned_at <= greatest(last_at, now()) or actual_at is not null or is_cancelled)
)

select
    case
        when grouping(operator_id) = 0 then 'airline'
        when grouping(line_id) = 0 then 'line'
        when grouping(stop_id) = 0 then 'airport'
        when grouping(day) = 0 then 'day'
        else 'all'
    end as "by",
    coalesce(operator_id, line_id, stop_id, day::varchar, 'all') as id,
    case "by" when 'airline' then min(operator_name) when 'line' then min(line_name) when 'airport' then min(stop_name) else id end as name,
    count(*) as planned,
    count(delay) as measured,
    count(*) filter (delay <= 900) as within15,
    round(100 * within15 / nullif(measured, 0), 1) as within15Percent,
    round(quantile_cont(delay, 0.5) / 60, 1) as medianMinutes,
    round(quantile_cont(delay, 0.9) / 60, 1) as p90Minutes,
    count(*) filter (is_cancelled) as cancelled,
    planned - measured - cancelled as noData,
    count(expected_at) filter (actual_at is null and not is_cancelled) as estimated
from due
group by grouping sets ((), (operator_id), (line_id), (stop_id), (day))
order by "by", id
