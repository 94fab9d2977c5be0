-- One row per call of the timetable (`published_calls`), with its cancelled flights put back.
-- `flight_legs` has the legs of the flights that have a cancelled leg, and `whole_calls` has those flights' calls as if
-- nothing were cancelled. Such a flight is taken from there with its cancelled leg marked, and replaces whatever the
-- timetable still has of it.
-- $at is the timestamp of the dump, which is the download from Avinor that the timetable was made from.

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
