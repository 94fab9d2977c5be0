-- One row per planned arrival or departure ($kind) that punctuality counts, on the local days from $first to $last.
-- Only the days from the first poll to the last count. An event that is not yet due is left out, unless it has
-- happened, is cancelled, or its expected time has passed.
-- `observations.events` has each arrival and departure with all that is known of it, and `observations.gaps` has the
-- stretches of time in which no poll was answered.
-- Runs after: realtime/views.sql

with recording_times as (
    select polled_at as recorded_at
    from observations.polls

    union all

    -- The polls are in the ledger, and a log may have been copied without that.
    select coalesce(received_at, observed_at)
    from observations.log
    where not exists (from observations.polls)
),

watched as (
    select
        min(recorded_at) as first_at,
        max(recorded_at) as last_at
    from recording_times
),

due as (
    select
        events.*,
        coalesce(actual_at, inferred_at) as happened_at,
        timezone(time_zone, planned_at)::date as day,
        is_passed or expected_at <= last_at as is_expected_time_past
    from observations.events, watched
    where kind = $kind
        and has_schedule
        and day between timezone(time_zone, first_at)::date and timezone(time_zone, last_at)::date
        and day between $first::date and $last::date
        and (planned_at <= greatest(last_at, now()) or happened_at is not null or is_cancelled or is_expected_time_past)
)

select
    journey_id,
    date,
    operator_id,
    operator_name,
    line_id,
    line_name,
    line_code,
    mode,
    stop_id,
    stop_name,
    stop_code,
    quay_id,
    public_code,
    day,
    is_cancelled,
    is_abroad,
    source,
    inferred_at is not null as is_inferred,
    -- Avinor says when a flight has left. Other sources may only stop predicting. Their last prediction is then taken
    -- for what happened, unless it came due in a gap, when a later one could not have been heard.
    coalesce(
        happened_at is null
            and expected_at is not null
            and source != 'avinor'
            and is_expected_time_past
            and coalesce(expected_at >= gaps.to_time, true),
        false
    ) as is_estimated,
    -- In seconds; null if it is not known.
    epoch(coalesce(happened_at, if(is_estimated, expected_at, null)) - planned_at) as delay
from due
asof left join observations.gaps on expected_at > gaps.from_time
