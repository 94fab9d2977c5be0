-- A check before publishing: have too many flights moved by 30 minutes or more?
-- One row per subject (an airline, an airport or the network) and coming date. `expected` counts its flights that have
-- been published before, `flights` those that keep their times, and `is_low` says whether too few do.
-- `offered` has the new delivery's legs, and `kept` those of earlier publications, each known by the second that it
-- went out. `allowances` has the refusals that a person overruled, and `terms` has the time and the limits.
-- A leg is excused if another refusal already accounts for it.
-- Nullable: none
-- Runs after: stages/publish/checks/tables.sql

with coming as (
    select
        offered.*,
        departs_at::date as date,
        row_number() over () as leg
    from offered, terms
    where departs_at > now
        and not is_cancelled
        and not is_excused(offered)
),

-- A date is held to its times of a week ago, so that small steps add up.
published as (
    select
        flight,
        origin,
        destination,
        departs_at::date as date,
        departs_at as departed_at,
        arrives_at as arrived_at
    from kept
    where not is_cancelled
        and not exists (
            from allowances
            where kind = 'retimed'
                and concerns(subject, kept)
                and allowances.publication > kept.publication
        )
    window of_leg as (partition by flight, origin, destination, departs_at::date)
    qualify publication = coalesce(
        min(publication) filter (publication > (select max(publication) - 7 * 86400 from kept)) over of_leg,
        max(publication) over of_leg
    )
),

-- On a new date, a flight keeps its times if it has had them on any date.
pairs as (
    select
        coming.*,
        true as is_same_date,
        departed_at - date::timestamp as departed,
        arrived_at - date::timestamp as arrived
    from coming
    join published using (flight, origin, destination, date)

    union all

    select
        coming.*,
        false,
        departed,
        arrived
    from (
        from coming
        anti join published using (flight, origin, destination, date)
    ) as coming
    join (
        select distinct
            flight,
            origin,
            destination,
            departed_at - date::timestamp as departed,
            arrived_at - date::timestamp as arrived
        from published
    ) using (flight, origin, destination)
),

shifts as (
    select
        date,
        airline,
        origin,
        is_same_date,
        date_diff('minute', date + departed, departs_at) as departure_shift,
        date_diff('minute', date + arrived, arrives_at) as arrival_shift,
        if(abs(departure_shift) >= abs(arrival_shift), departure_shift, arrival_shift) as either_shift
    from pairs
    qualify row_number() over (partition by leg order by abs(either_shift), either_shift) = 1
),

by_shift as (
    select
        type,
        subject,
        date,
        is_same_date or subject in (from doubted) as is_held,
        if(type = 'airport', departure_shift, either_shift) as shift,
        count(*) as flights
    from (
        select
            *,
            unnest(subjects_of(airline, origin), recursive := true)
        from shifts
    )
    group by all
),

-- Timetables change from one date to another. So on a new date, only flights that all moved by the same number of
-- minutes count (`moved_alike`), unless the subject is `doubted`: its retiming was refused last time.
counted as (
    select
        type,
        subject,
        date,
        sum(flights) as expected,
        coalesce(sum(flights) filter (is_held and abs(shift) >= 30), 0) as moved,
        coalesce(max(flights) filter (not is_held and abs(shift) >= 30), 0) as moved_alike,
        arg_max(shift, (abs(shift) >= 30, flights)) as shift
    from by_shift
    group by all
)

select
    type::enum('network', 'airline', 'airport') as type,
    subject,
    date,
    'published'::enum('published') as basis,
    expected,
    expected - moved - moved_alike as flights,
    shift,
    (moved > handful and moved >= expected * if(type = 'network', max_network_loss, max_loss))
        or (moved > 0 and sum(moved) over of_subject > greatest(handful, max_loss * sum(expected) over of_subject))
        or (moved_alike > handful and moved_alike > expected * greatest(0.5, max_loss)) as is_low
from counted, terms
window of_subject as (partition by type, subject)
