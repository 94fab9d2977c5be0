-- What a fold works on. Times are in UTC.

-- One row each time that a leg changes, or a dump starts or stops listing it. The files of `changes/` have the same.
-- A leg is known by its flight, date, origin and turn.
-- A stray row, from before its dump's window, has a turn below zero.
create or replace temp table events (
    flight varchar,
    date date,
    origin varchar,
    turn integer,
    dump_time timestamp,
    change varchar,
    status varchar,
    is_listed boolean,
    destination varchar,
    departs_at timestamp,
    arrives_at timestamp,
    old_departs_at timestamp,
    old_arrives_at timestamp,
    airline varchar,
    suffix varchar,
    journey_id varchar,
    position integer
);

-- Each leg's last event.
create or replace temp table known as
select
    *,
    0::ubigint as content
from events;

-- A leg that has changed, and what it is in the dump.
create or replace temp table pairs (old_id bigint, new_id bigint);

-- All that a dump says of a leg.
create or replace temp macro content_of(leg, is_stray) as
    hash(
        leg.flight,
        leg.origin,
        leg.destination,
        leg.departs_at,
        leg.arrives_at,
        leg.status,
        leg.suffix,
        leg.journey_id,
        is_stray
    );

-- The scheduled feed lists a leg in its origin's file alone.
create or replace temp macro is_vouched_for(leg, dump) as
    coalesce(
        leg.departs_at between dump.first_departure and dump.last_departure
            and not list_contains(dump.missing_airports, leg.origin)
            and not list_contains(dump.unseen, leg.origin)
            and (
                dump.feed is not distinct from 'scheduled'
                or not (
                    list_contains(dump.missing_airports, leg.destination)
                    or list_has_any(
                        dump.unseen,
                        [
                            concat_ws(' ', leg.flight, leg.origin, leg.departs_at::date),
                            concat_ws(' ', leg.flight, leg.destination, leg.arrives_at::date)
                        ]
                    )
                )
            ),
        false
    );
