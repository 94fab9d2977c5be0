-- Fills the tables of the checks before publishing, so that they can judge the dump being folded as tonight's delivery.
-- Publication 1 is what was known at the position $earlier, and 2 is what is known now.
-- Only the legs that the dump vouches for count: those that it would list if they still flew.
-- `offer` has its legs, `events` has the changes that earlier dumps made, and `known` has each leg's last event. A
-- position is a dump's place in time, and a `turn` below zero marks a row from before the time that its dump covers.
-- Runs after: archive/history/fold/first_listed.sql

create or replace temp table judged_legs as
with earlier as (
    from known
    where position <= $earlier

    union all by name

    (
        select distinct on (flight, date, origin, turn) events.*
        from events
        semi join (from known where position > $earlier) using (flight, date, origin, turn)
        where position <= $earlier
        order by flight, date, origin, turn, position desc
    )
),

legs as (
    select
        1 as publication,
        *
    from earlier
    where turn > 0

    union all by name

    select
        2 as publication,
        *
    from known
    where turn > 0

    union all by name

    from offer
    -- A leg is not new if the last dump could not have listed it.
    anti join (from first_listed where not was_vouched_for) using (content)
),

judged as (
    select
        legs.* exclude (arrives_at),
        coalesce(arrives_at, departs_at) as arrives_at
    from legs, dump
    where status != 'withdrawn'
        and is_vouched_for(legs, dump)
        and not list_has_any([origin, destination], uncovered_airports)
),

-- The zone is looked up once for each hour, which is much quicker than once for each leg.
hours as (
    select
        hour,
        timezone($time_zone, hour::timestamptz) - hour as utc_offset
    from (select distinct date_trunc('hour', unnest([departs_at, arrives_at])) as hour from judged)
)

select
    publication,
    flight,
    airline,
    origin,
    destination,
    departs_at + departure.utc_offset as departs_at,
    arrives_at + arrival.utc_offset as arrives_at,
    status = 'cancelled' as is_cancelled
from judged
join hours as departure on departure.hour = date_trunc('hour', departs_at)
join hours as arrival on arrival.hour = date_trunc('hour', arrives_at);

truncate checks.kept;
truncate checks.offered;
truncate checks.comparisons;
insert into checks.kept by name from judged_legs where publication is not null;
insert into checks.offered by name select * exclude (publication) from judged_legs where publication is null;

insert into checks.comparisons by name
select
    row_number() over (order by publication, date) as comparison,
    publication,
    date,
    date as expected_date,
    'published' as basis,
    'published' as day,
    -- The dumps since the earlier one have added dates and airports that it lacked.
    publication = 2 as is_alike
from (
    select distinct
        publication,
        departs_at::date as date
    from checks.kept
)
