-- One row per planned arrival or departure ($kind) on the local days from $first to $last that were watched.
-- The figures are of those that are due. An event is due if it has happened, if its expected time has passed, or if its
-- planned time passed while a source answered or has passed and a source has spoken of it. A cancelled one is no
-- exception, as it would then count where those that ran do not.
-- `observations.events` has each arrival and departure with all that is known of it, `answers` has the instants at
-- which a source answered, and `observations.gaps` has the stretches of time between them in which none did.
-- Runs after: realtime/punctuality/answers.sql

with watched as (
    select
        min(answered_at) as first_at,
        max(answered_at) as last_at
    from answers
),

-- The plan reaches days beyond those that were watched and asked for. No local day is as long as 48 hours.
nearby_events as materialized (
    from observations.events
    where kind = $kind
        and has_schedule
        and planned_at > (select greatest(first_at, $first::date) - interval 48 hours from watched)
        and planned_at < (select least(last_at, $last::date) + interval 48 hours from watched)
),

planned_times as (
    select distinct
        time_zone,
        planned_at
    from nearby_events
),

-- `timezone` is slow when the zone is a column, so it is called for each distinct time, and not for each event.
local_days as materialized (
    select
        time_zone,
        planned_at,
        timezone(time_zone, planned_at)::date as day
    from planned_times
),

zones as (
    select distinct time_zone
    from local_days
),

watched_days as materialized (
    select
        time_zone,
        greatest(timezone(time_zone, first_at)::date, $first::date) as first_day,
        least(timezone(time_zone, last_at)::date, $last::date) as last_day
    from zones, watched
),

of_days as (
    select
        nearby_events.*,
        coalesce(actual_at, inferred_at) as happened_at,
        day,
        is_passed or expected_at <= last_at as is_expected_time_past,
        planned_at <= last_at as is_planned_time_past,
        planned_at < first_at as is_before_first
    from nearby_events
    join local_days using (time_zone, planned_at)
    join watched_days using (time_zone)
    cross join watched
    where day between first_day and last_day
),

judged as (
    select
        of_days.*,
        not is_before_first and coalesce(planned_at >= gaps.to_time, true) as is_watched,
        -- Avinor's feed reaches back to the flights that have left, but may have dropped those that were cancelled.
        observed_at is not null or expected_at is not null or (is_cancelled and mode = 'air') as is_spoken_of,
        coalesce(
            happened_at is not null
                or is_expected_time_past
                or (is_planned_time_past and (is_watched or is_spoken_of)),
            false
        ) as is_due
    from of_days
    asof left join observations.gaps on planned_at > gaps.from_time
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
    time_zone,
    is_cancelled,
    is_abroad,
    source,
    is_due,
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
    epoch(coalesce(happened_at, if(is_estimated, expected_at, null)) - planned_at) as delay,
    delay is null and expected_at is not null as is_predicted
from judged
asof left join observations.gaps on expected_at > gaps.from_time
