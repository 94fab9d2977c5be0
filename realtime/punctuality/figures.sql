-- One row per group of the arrivals or departures in the table `counted`, with the group's punctuality figures.
-- $parts says what to group by, as in [airline, day]. With no parts, there is one group. With some, a group of which
-- nothing is due or predicted is left out.
-- $threshold is the user's own limit for a delay, in seconds. $has_abroad says whether to count flights abroad too.
-- Nullable: within15Percent, medianMinutes, p90Minutes, withinPercent
-- Runs after: realtime/punctuality/counted.sql

with keyed as (
    -- A key that is not in $parts is null in every row, so grouping by it has no effect.
    select
        *,
        if(list_contains($parts::varchar[], 'airline'), operator_id, null) as airline_key,
        if(list_contains($parts::varchar[], 'airport'), stop_id, null) as airport_key,
        if(list_contains($parts::varchar[], 'line'), line_id, null) as line_key,
        if(list_contains($parts::varchar[], 'day'), day, null) as day_key
    from counted
    where $has_abroad::boolean
        or not is_abroad
),

groups as (
    select
        map {'airline': airline_key, 'airport': airport_key, 'line': line_key, 'day': day_key::varchar} as ids,
        map {
            'airline': min(operator_name) filter (airline_key is not null),
            'airport': min(stop_name) filter (airport_key is not null),
            'line': min(line_name) filter (line_key is not null),
            'day': day_key::varchar
        } as names,
        count(*) filter (is_due) as planned,
        count(delay) as measured,
        count(*) filter (delay <= 15 * 60) as within15,
        count(*) filter (delay <= $threshold::double) as within_threshold,
        quantile_cont(delay, 0.5) as median_delay,
        quantile_cont(delay, 0.9) as p90_delay,
        count(*) filter (is_cancelled and is_due) as cancelled,
        count(*) filter (is_estimated) as estimated,
        count(*) filter (is_inferred) as inferred,
        count(*) filter (is_predicted and is_due) as predicted,
        count(*) filter (is_predicted and not is_due) as upcoming
    from keyed
    group by airline_key, airport_key, line_key, day_key
)

select
    coalesce(list_aggregate([ids[part] for part in $parts::varchar[]], 'string_agg', ' '), 'all') as id,
    coalesce(list_aggregate([names[part] for part in $parts::varchar[]], 'string_agg', ', '), 'all') as name,
    planned,
    measured,
    within15,
    round(100 * within15 / nullif(measured, 0), 1) as within15Percent,
    round(median_delay / 60, 1) as medianMinutes,
    round(p90_delay / 60, 1) as p90Minutes,
    cancelled,
    planned - measured - cancelled - predicted as noData,
    estimated,
    within_threshold as "within",
    round(100 * within_threshold / nullif(measured, 0), 1) as withinPercent,
    inferred,
    predicted,
    upcoming
from groups
where planned + upcoming > 0
    or len($parts::varchar[]) = 0
order by id
