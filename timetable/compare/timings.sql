-- One row per journey of one side, with when it starts and ends and a hash of its times after the start.
-- Each statement has one large join, since DuckDB cannot spill two at once.

-- The hash is a sum of the times with random weights, so the start and the waits at the ends can
-- be taken out afterwards.
create temp macro weight(call, which) as hash(2 * call + which)::hugeint;

create temp table timed_journeys as
with ends as (
    select
        journey_id,
        max(position) as last_position,
        arg_min(departs, position) as leaves,
        arg_max(arrives, position) as ends,
        arg_min(departs - arrives, position) as first_wait,
        arg_max(departs - arrives, position) as last_wait,
        sum(weight(position, 0) * arrives + weight(position, 1) * departs) as weighted,
        sum(weight(position, 0) + weight(position, 1)) as weights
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
    hex(
        weighted - weights * leaves + weight(1, 0) * first_wait - weight(last_position, 1) * (ends + last_wait - leaves)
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

create or replace temp table timed_journeys as
from journeys
join timed_journeys on journey_id = id;
