-- One row per call of the timetable, with its cancelled flights put back. A flight that has a cancelled leg is taken
-- from `whole_calls`, which has all its legs, and that leg is marked.
-- It replaces what `published_calls` has left of it.
-- $at is the dump's timestamp.

with legs as (
    select
        airline || flight_number as public_code,
        origin,
        destination,
        departs_at::timestamptz as departs_at,
        arrives_at::timestamptz as arrives_at
    from memory.flight_legs
    where is_cancelled
),

marked as materialized (
    select
        calls.*,
        exists (
            from legs
            where (legs.public_code, destination, legs.arrives_at) = (calls.public_code, stop_code, calls.arrives_at)
        ) as is_arrival_cancelled,
        exists (
            from legs
            where (legs.public_code, origin, legs.departs_at) = (calls.public_code, stop_code, calls.departs_at)
        ) as is_departure_cancelled
    from memory.whole_calls as calls
),

-- An arrival is cancelled only if the departure before it is, since another leg may arrive at the same time.
whole as materialized (
    select
        * replace (
            is_arrival_cancelled
            and lag(is_departure_cancelled) over (
                partition by journey_id, date
                order by position
            ) as is_arrival_cancelled
        ),
        $at::timestamptz as cancelled_at
    from marked
    qualify bool_or(is_departure_cancelled) over (partition by journey_id, date)
)

from whole

union all by name

from memory.published_calls
anti join (
    select
        journey_id,
        date
    from memory.published_calls
    semi join whole using (public_code, stop_id, departs_at)
) using (journey_id, date)
