-- One row per subject and coming date, with its flights that have gone out before and how many of them keep their times.
-- A flight on a new date is held against its nearest published date. Timetables change between dates, so there only one and the same shift counts.

with coming as (
    select offered.*, departs_at::date as date, row_number() over () as leg
    from offered, terms
    where departs_at > now and not is_cancelled and not is_excused(offered)
),

published as (
    select kept.*, departs_at::date as date
    from kept
    where not is_cancelled and not exists (
        from allowances where kind = 'retimed' and concerns(subject, kept) and (allowances.publication > kept.publication or first_date > departs_at::date)
    )
    qualify publication = max(publication) over (partition by departs_at::date)
),

pairs as (
    select coming.*, true as is_same_date, old.departs_at as departed_at, old.arrives_at as arrived_at, 0 as days
    from coming join published as old using (flight, origin, destination, date)
    union all
    select coming.*, false, old.departs_at, old.arrives_at, coming.date - old.date
    from (from coming anti join published using (flight, origin, destination, date)) as coming
    join published as old using (flight, origin, destination)
),

shifts as (
    select
        date, airline, origin, destination, is_same_date,
        date_diff('minute', departed_at, departs_at) - 1440 * days as departure_shift,
        date_diff('minute', arrived_at, arrives_at) - 1440 * days as arrival_shift
    from pairs
    qualify row_number() over (partition by leg order by days % 7 != 0, abs(days), abs(departure_shift)) = 1
),

by_subject as (
    select 'network' as type, 'network' as subject, date, is_same_date, if(abs(departure_shift) >= abs(arrival_shift), departure_shift, arrival_shift) as shift from shifts
    union all
    select 'airline', airline, date, is_same_date, if(abs(departure_shift) >= abs(arrival_shift), departure_shift, arrival_shift) from shifts
    union all
    select 'airport', origin, date, is_same_date, departure_shift from shifts
),

counted as (
    select
        type, subject, date,
        sum(flights) as expected,
        coalesce(sum(flights) filter (is_same_date and abs(shift) >= 30), 0) as moved,
        coalesce(max(flights) filter (not is_same_date and abs(shift) >= 30), 0) as moved_alike,
        arg_max(shift, (abs(shift) >= 30, flights)) as shift
    from (select *, count(*) as flights from by_subject group by all)
    group by all
)

select
    type, subject, date, 'published' as basis, expected, expected - moved - moved_alike as flights, shift,
    (moved > handful and moved >= expected * if(type = 'network', max_network_loss, max_loss))
        or (moved_alike > handful and moved_alike > expected * greatest(0.5, max_loss)) as is_low
from counted, terms
