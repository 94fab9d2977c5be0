-- One row per call of the new plan, as of the instant $now. The plan is real time's own copy of the timetable. This
-- merges the plan on disk (`kept_calls`) with a new timetable (`fresh_calls`), whose dates are from $first to $last.
-- A later timetable lacks the past, and perhaps what is cancelled. So a kept journey stays if it has started, is
-- cancelled, or a source has reported on it (`spoken`). The rest are as the new timetable has them.
-- `decided` has the flights whose id differs between the two: a kept one with whether it `stays`, and a new one
-- (`is_new`) that is left out for a kept one. `marks` has what is now cancelled at each call of those that stay.

with old as (
    select
        journey_id,
        date,
        min(departs_at) as starts_at,
        any_value(line_name) as line_name,
        bool_or(is_numbered_flight(mode, public_code)) as is_flight,
        bool_or(cancelled_at is not null) as has_cancellation
    from kept_calls
    group by all
),

new as (
    select
        journey_id,
        date,
        min(departs_at) as starts_at,
        any_value(line_name) as line_name
    from fresh_calls
    group by all
),

staying as materialized (
    select old.*
    from old
    left join new using (journey_id, date)
    left join (from decided where not is_new) using (journey_id, date)
    where coalesce(
        -- What decide-flights.ts has decided comes first.
        stays,
        -- A flight's id stands for its stops and times, so a new one with that id differs only in what is cancelled.
        if(is_flight and new.starts_at is not null, false, null),
        old.starts_at < make_timestamptz(1000 * $now::bigint)
            or has_cancellation
            or (journey_id, date) in (select (journey_id, date) from spoken)
            or date not between $first::date and $last::date
    )
),

-- The journeys that are taken from the new timetable.
coming as (
    from new
    anti join staying using (journey_id, date)
    anti join (from decided where is_new) using (journey_id, date)
    -- A new feed may have other ids for the journeys that have run.
    anti join (
        from staying
        anti join new using (journey_id, date)
        where not is_flight
            and starts_at < make_timestamptz(1000 * $now::bigint)
    ) using (date, line_name, starts_at)
)

select
    calls.* replace (
        coalesce(marks.is_arrival_cancelled, calls.is_arrival_cancelled) as is_arrival_cancelled,
        coalesce(marks.is_departure_cancelled, calls.is_departure_cancelled) as is_departure_cancelled,
        if(marks.position is null, calls.cancelled_at, marks.cancelled_at) as cancelled_at
    )
from (
    from kept_calls
    semi join staying using (journey_id, date)
) as calls
left join marks using (journey_id, date, position)

union all by name

from fresh_calls
semi join coming using (journey_id, date)
