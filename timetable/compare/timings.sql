-- Makes timed_journeys for one of the two timetables (the sides) that `diff` compares. It has one row per journey, with
-- when it leaves and ends, and `times_key`, a hash of its times counted from its start.
-- Later statements add its `calendar_key` (a hash of its day types), whether it passes the user's filter, and its own
-- columns. Each statement has one large join, since DuckDB cannot spill two at once.
-- Runs after: timetable/compare/side.sql

-- The hash is a sum of the times, each with a random weight. So the start, and the waits at the first and last stop,
-- can be subtracted after the sum is made, and the passing times are read only once.
create temp macro arrival_weight(place) as hash(2 * place)::hugeint;
create temp macro departure_weight(place) as hash(2 * place + 1)::hugeint;

create temp table timed_journeys as
with ends as (
    select
        journey_id,
        max(position) as last_position,
        arg_min(departs, position) as leaves,
        arg_max(arrives, position) as ends,
        arg_min(departs - arrives, position) as first_wait,
        arg_max(departs - arrives, position) as last_wait,
        sum(arrival_weight(position) * arrives + departure_weight(position) * departs) as weighted,
        sum(arrival_weight(position) + departure_weight(position)) as weights
    from (
        select
            journey_id,
            position,
            coalesce(arrival, departure) as arrives,
            coalesce(departure, arrival) as departs
        from passing_times
    )
    group by all
)

select
    journey_id,
    leaves,
    ends,
    first_wait,
    last_wait,
    -- DuckDB is very slow to write a 128-bit number in decimal.
    hex(
        weighted
        - weights * leaves
        + arrival_weight(1) * first_wait
        - departure_weight(last_position) * (ends + last_wait - leaves)
    ) as times_key
from ends;

create temp table calendars as from journey_calendars;

create or replace temp table timed_journeys as
from timed_journeys
join calendars using (journey_id);

create or replace temp table timed_journeys as
select
    *,
    journey_id in (from chosen_journeys) as is_chosen
from timed_journeys;

-- A store that gained a column later has it last. The union gives both sides' columns the order of the old side's.
create or replace temp table timed_journeys as
from (
    (from old.journeys limit 0)
    union all by name
    from journeys
)
join timed_journeys on journey_id = id;
