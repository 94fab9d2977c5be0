-- A leg is known from dump to dump by its flight, date, origin and turn.
-- Its turn says which of the flight's departures from that airport on that day it is: 1 for the first.

create view history.versions as
with sightings as (
    select
        *,
        lead((dump_time, dump)) over of_leg as next_sighting,
        row_number() over of_leg as sighting
    from history.legs
    window of_leg as (partition by flight, date, origin, turn order by dump_time, dump)
),

numbered_dumps as (
    select *, lead((dump_time, dump)) over (order by dump_time, dump) as next_dump from history.dumps
),

-- A leg is withdrawn by the first later dump that covers its time and airports, and does not list it.
withdrawals as (
    select
        flight, date, origin, turn, destination, departs_at, arrives_at, journey_id,
        arg_min(later.dump, (later.dump_time, later.dump)) as dump,
        min(later.dump_time) as dump_time
    from sightings
    join numbered_dumps as seen_in on seen_in.dump = sightings.dump
    join history.dumps as later on departs_at between later.first_departure and later.last_departure
    where next_sighting is distinct from seen_in.next_dump
        and (later.dump_time, later.dump) > (sightings.dump_time, sightings.dump)
        and (next_sighting is null or (later.dump_time, later.dump) < next_sighting)
        and not list_has_any(later.missing_airports, [origin, destination])
    group by flight, date, origin, turn, sighting, destination, departs_at, arrives_at, journey_id
)

select flight, date, origin, turn, dump, dump_time, if(is_cancelled, 'cancelled', 'scheduled') as status, destination, departs_at, arrives_at, journey_id
from history.legs
union all by name
select *, 'withdrawn' as status from withdrawals;

create view history.latest as
select * from history.versions
qualify row_number() over (partition by flight, date, origin, turn order by dump_time desc, dump desc) = 1;

create view history.changes as
select
    flight, date, origin, turn, dump, dump_time,
    case
        when status is distinct from lag(status) over of_leg and status != 'scheduled' then status
        when lag(status) over of_leg is null then 'added'
        when status != lag(status) over of_leg then 'reinstated'
        when destination != lag(destination) over of_leg then 'rerouted'
        when (departs_at, arrives_at) != lag((departs_at, arrives_at)) over of_leg then 'retimed'
    end as change,
    destination,
    departs_at,
    arrives_at,
    lag(departs_at) over of_leg as old_departs_at,
    lag(arrives_at) over of_leg as old_arrives_at
from history.versions
window of_leg as (partition by flight, date, origin, turn order by dump_time, dump)
qualify change is not null;

comment on view history.legs is 'One row per leg and dump that lists it, published or cancelled.';
comment on view history.dumps is 'One row per dump, with the times that it covers and the airports that it lacks.';
comment on view history.versions is 'One row per leg and dump that lists it or first fails to, with its status there.';
comment on view history.latest is 'One row per leg: its latest known version, which is scheduled, cancelled or withdrawn.';
comment on view history.changes is 'One row each time a leg is added, retimed, rerouted, cancelled, withdrawn or reinstated.';
