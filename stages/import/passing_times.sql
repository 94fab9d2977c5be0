-- One row per call of a journey, with its times moved into the timetable's zone. Where arrival and departure are the
-- same, only one is stored: the arrival at the last stop, and the departure at any other.
-- kept_journeys has the input's journeys that are in the timetable. Its `shift` is the seconds that move a journey's
-- times into that zone, and is 0 for a journey that is in it already.

with calls as (
    select
        id as journey_id,
        position,
        source_sequence,
        coalesce(arrival, departure) + shift as arrives,
        coalesce(departure, arrival) + shift as departs,
        position = last_position as is_last
    from target.imported_calls
    join target.kept_journeys using (journey_key)
    join (
        select
            journey_key,
            max(position) as last_position
        from target.imported_calls
        group by all
    ) using (journey_key)
)

select
    journey_id,
    position,
    source_sequence,
    if(is_last or arrives < departs, arrives, null) as arrival,
    if(not is_last or arrives < departs, departs, null) as departure
from calls
