-- The tables and macros of a fold, which goes through a history's dumps in order and works out what each one changes.
-- Times are in UTC, and a `position` is a dump's place in time, from 1.
-- A leg is known by its flight, date, origin and turn. The turn tells apart legs that share the other three.
-- A stray row, which is one from before the time that its dump covers, has a turn below zero.
-- Runs after: none

-- The dumps whose stored changes (their steps) are to be read back. `listing` is the digest that identifies a dump.
create or replace temp table step_positions (listing varchar, position integer);

-- The events that earlier folds have stored for those steps.
create or replace temp view stored_events as
select
    changes.* exclude (listing) replace (
        dump_time::timestamp as dump_time,
        departs_at::timestamp as departs_at,
        arrives_at::timestamp as arrives_at,
        old_departs_at::timestamp as old_departs_at,
        old_arrives_at::timestamp as old_arrives_at
    ),
    position
from history_files.changes
join step_positions using (listing);

-- One row each time that a leg changes, or a dump starts or stops listing it, on the dates that can still change.
create or replace temp table events as from stored_events limit 0;

-- Each leg's last event, with its `content_of`.
create or replace temp table known as
select
    *,
    0::ubigint as content
from events;

-- Each known leg that the dump has changed, with the row that the dump has for it.
create or replace temp table pairs (old_id bigint, new_id bigint);

-- A hash of all that a dump says of a leg. Most legs are the same as the night before, which this shows quickly.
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
        leg.aircraft_type,
        leg.seats,
        is_stray
    );

-- Whether the dump would list the leg if it still flew, so that its absence means that it is withdrawn.
-- The scheduled feed lists a leg in its origin's file alone. The status feed needs its destination's file too.
-- `unseen` lists airports without a file, as "HAU", and ends of legs that lack their other end, as "WF800 BOO DATE".
create or replace temp macro is_vouched_for(leg, dump) as
    coalesce(
        leg.departs_at between dump.first_departure and dump.last_departure
            and not list_contains(dump.missing_airports, leg.origin)
            and not list_contains(dump.unseen, leg.origin)
            -- With `or` in place of `if`, DuckDB would run the status feed's slow tests on the scheduled feed too.
            and if(
                dump.feed = 'scheduled',
                true,
                not (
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
