-- One row of `events` per leg that is withdrawn late, now that a loss has lasted long enough to be taken as real.
-- If DY has been missing for a week, the dumps of that week were not trusted and left its legs in doubt. Those of
-- the past days are before the window of the dump being folded, so they are withdrawn here.
-- $standing is JSON: for each subject that has lost legs, the position of the first dump with the loss.
-- A position is a dump's place in time. `dump` is the one being folded (compared with those before it), and its window
-- is the time that it covers. `known` has each leg's last event. A dump vouches for a leg if it would list the leg if
-- that still flew. A `turn` below zero marks a row from before its dump's window.
-- Runs after: archive/history/fold/offer.sql

insert into events by name
with losses as (
    select
        key as subject,
        value::integer as since
    from json_each($standing::json)
),

-- The dumps that were not trusted because of each loss.
untrusted as (
    select
        subject,
        history_dumps.* replace (
            first_departure::timestamp as first_departure,
            last_departure::timestamp as last_departure
        )
    from losses
    join history_dumps
        on position >= since
        and position < (select position from dump)
),

-- The known legs that the dump being folded has no event for.
untouched as (
    from known
    anti join (from events where position = (select position from dump)) using (flight, date, origin, turn)
)

select distinct on (flight, date, origin, turn)
    leg.* exclude (content) replace (
        'withdrawn' as change,
        'withdrawn' as status,
        leg.departs_at as old_departs_at,
        leg.arrives_at as old_arrives_at,
        dump.dump_time as dump_time,
        dump.position as position
    )
from untouched as leg, dump, untrusted
where status = 'in_doubt'
    and turn > 0
    and leg.departs_at < dump.first_departure
    and untrusted.position >= leg.position
    and is_vouched_for(leg, untrusted)
    and list_contains([each.subject for each in checks.subjects_of(airline, origin, destination)], subject)
