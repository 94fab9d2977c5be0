-- Finds which legs of a new dump (`new_legs`) are changed versions of legs that the history knows (`old_legs`).
-- Adds one row of `pairs` per known leg and new leg that are each other's nearest, among those without a partner yet.
-- fold.ts runs this until it adds none. The cost of a pair is the minutes between its departures, plus penalties.
-- The dump's window is the time that it covers. A known leg outside it may have flown, so only a new leg that is close
-- to it can be the same. Rows from before their dump's window (`is_stray`, or a `turn` below zero) are never paired.
-- Runs after: archive/history/fold/unsettled.sql

insert into pairs
with candidates as (
    select
        old_id,
        new_id,
        abs(epoch(new_legs.departs_at - old_legs.departs_at)) / 60 as minutes,
        minutes
            + if(new_legs.destination = old_legs.destination, 0, 60)
            + if(old_legs.status = 'withdrawn', 60, 0)
            -- A cancelled leg `is_replaced` if its flight has a scheduled one within three hours, which goes first.
            + if(is_replaced and not (old_legs.status = 'cancelled' and minutes = 0), 360, 0)
            + if(
                (new_legs.arrives_at, new_legs.suffix, new_legs.status)
                    = (old_legs.arrives_at, old_legs.suffix, old_legs.status),
                0,
                0.5
            ) as cost
    from old_legs
    join new_legs using (flight, date, origin)
    where turn > 0
        and not is_stray
        and (is_in_window or minutes <= 180)
        and old_id not in (select old_id from pairs)
        and new_id not in (select new_id from pairs)
)

select
    old_id,
    new_id
from candidates
qualify row_number() over (partition by old_id order by cost, new_id) = 1
    and row_number() over (partition by new_id order by cost, old_id) = 1
