-- The history's views, over `history_dumps` and `history_events`, whose position is that of the dump in time.

create or replace view history.dumps as
select
    dump,
    dump_time,
    first_departure,
    last_departure,
    missing_airports,
    dump_date,
    feed,
    refused_for
from history_dumps;

create or replace view history.changes as
select
    flight,
    date,
    origin,
    turn,
    dump,
    events.dump_time,
    change,
    destination,
    departs_at,
    arrives_at,
    old_departs_at,
    old_arrives_at
from history_events as events
join history_dumps using (position)
where change is not null;

create or replace view history_sightings as
select
    *,
    unnest(range(position, coalesce(until, history_length() + 1))) as seen_at
from (
    select
        *,
        lead(position) over (partition by flight, date, origin, turn order by position) as until
    from history_events
)
where is_listed;

create or replace view history.legs as
select
    dump,
    dumps.dump_time,
    flight,
    date,
    origin,
    if(turn > 0, turn, null) as turn,
    destination,
    departs_at,
    arrives_at,
    status = 'cancelled' as is_cancelled,
    airline,
    suffix,
    journey_id,
    dump_date
from history_sightings
join history_dumps as dumps on dumps.position = seen_at;

create or replace view history.versions as
select
    flight,
    date,
    origin,
    turn,
    dump,
    dumps.dump_time,
    status,
    destination,
    departs_at,
    arrives_at,
    journey_id
from (
    select * exclude (until)
    from history_sightings
    where turn > 0

    union all by name

    select
        *,
        position as seen_at
    from history_events
    where change = 'withdrawn'
)
join history_dumps as dumps on dumps.position = seen_at;

-- Each leg as it was known after the dump at a position, with the last dump that spoke of it.
create or replace macro history_at(last_position) as table
select
    *,
    case
        when change = 'withdrawn' then position
        when is_listed then last_position
        else position - 1
    end as seen_at
from history_events
where turn > 0
    and position <= last_position
qualify position = max(position) over (partition by flight, date, origin, turn);

create or replace view history.latest as
select
    flight,
    date,
    origin,
    turn,
    dump,
    dumps.dump_time,
    status,
    destination,
    departs_at,
    arrives_at,
    journey_id
from history_at(history_length())
join history_dumps as dumps on dumps.position = seen_at;

comment on view history.legs is
    'One row per leg and dump that lists it, published or cancelled. A stray row has no turn.';
comment on view history.dumps is
    'One row per dump, with the times that it covers, the airports that it lacks, and why it withdraws nothing, if so.';
comment on view history.versions is 'One row per leg and dump that lists it or first fails to, with its status there.';
comment on view history.latest is
    'One row per leg: its latest known version, which is scheduled, cancelled or withdrawn.';
comment on view history.changes is
    'One row each time a leg is added, retimed, rerouted, cancelled, withdrawn or reinstated.';
