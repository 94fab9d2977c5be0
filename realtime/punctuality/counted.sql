-- One row per planned event of kind $kind that punctuality counts, on the days from $first to $last, with its delay in
-- seconds if that is known. The days are those from the first poll to the last.
-- What is not yet due, and not cancelled, is left out.

with watched as (
    select
        min(at_time) as first_at,
        max(at_time) as last_at
    from (
        select polled_at as at_time
        from observations.polls

        union all

        select coalesce(received_at, observed_at)
        from observations.log
        where not exists (from observations.polls)
    )
),

due as (
    select
        events.*,
        timezone(time_zone, planned_at)::date as day,
        last_at
    from observations.events, watched
    where kind = $kind
        and has_schedule
        and day between timezone(time_zone, first_at)::date and timezone(time_zone, last_at)::date
        and day between $first::date and $last::date
        and (
            planned_at <= greatest(last_at, now())
            or actual_at is not null
            or is_cancelled
            or is_passed
            or expected_at <= last_at
        )
)

select
    operator_id,
    operator_name,
    line_id,
    line_name,
    line_code,
    stop_id,
    stop_name,
    stop_code,
    quay_id,
    public_code,
    day,
    is_cancelled,
    is_abroad,
    source,
    -- Avinor says when a flight has left. Other sources may only stop predicting,
    -- which says nothing if nobody was listening.
    coalesce(
        actual_at is null
            and source != 'avinor'
            and (is_passed or expected_at <= last_at)
            and coalesce(expected_at >= to_time, true)
            and expected_at is not null,
        false
    ) as is_estimated,
    epoch(coalesce(actual_at, if(is_estimated, expected_at, null)) - planned_at) as delay
from due
asof left join observations.gaps on expected_at > from_time
