-- One row per known leg and new one that are each other's nearest, of those that have no partner yet.
-- A known leg outside the dump's window may have flown, so only one that is close to it can be the same.

with candidates as (
    select
        old_id,
        new_id,
        abs(epoch(news.departs_at - olds.departs_at)) / 60 as minutes,
        minutes
            + if(news.destination = olds.destination, 0, 60)
            + if(olds.status = 'withdrawn', 60, 0)
            + if(is_replaced and not (olds.status = 'cancelled' and minutes = 0), 360, 0)
            + if(
                (news.arrives_at, news.suffix, news.status) = (olds.arrives_at, olds.suffix, olds.status),
                0,
                0.5
            ) as cost
    from olds
    join news using (flight, date, origin)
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
