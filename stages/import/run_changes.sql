-- One row per pair of journeys that a transfer holds for, if it is between two journeys and either is a series of runs.
-- A series is a GTFS trip with frequencies or a NeTEx template, and transfer_ends has an end for each of its runs.
-- A ban holds for every pair. Any other transfer holds from each run to the first that can be caught from it, and to
-- those that leave too soon before that. A later run of the series gets nobody anywhere sooner.
-- Travellers leave the `feeder` journey, and board the `onward` one. Times are in seconds.

-- A run that uses other quays on some dates is several journeys, each in its own copy of the transfer. The runs of all
-- copies are paired together, under the position of the first copy, and with one journey as each run's `stand_in`.
with copy_ends as materialized (
    select
        transfer_ends.position as copy,
        coalesce(first_copy, transfer_ends.position) as original,
        side,
        transfer_ends.journey_id,
        call_position,
        shift,
        if(side = 'from', coalesce(arrival, departure), coalesce(departure, arrival)) as time,
        min(transfer_ends.journey_id) over (partition by original, side, call_position, shift, time) as stand_in
    from target.transfer_ends
    join target.imported_transfers using (position)
    join target.kept_journeys on id = transfer_ends.journey_id
    join target.passing_times
        on passing_times.journey_id = transfer_ends.journey_id
        and passing_times.position = call_position
    where transfer_ends.position in (select position from target.transfer_ends where is_run)
),

-- A series from another time zone may have been split by how far its times move. Each `part` has its own dates.
ends as materialized (
    select distinct
        original as position,
        side,
        stand_in as journey_id,
        call_position,
        time,
        time % 86400 as time_of_day,
        (shift % 86400 + 86400) % 86400 as part
    from copy_ends
),

-- The departures of three days in a row, numbered in order, since the next one may be on another day.
departures as materialized (
    select
        position,
        part,
        journey_id,
        time,
        time_of_day + 86400 * day as leaves,
        row_number() over (partition by position, part order by leaves, journey_id) as number,
        count(*) over (partition by position, part) // 3 as run_count
    from ends, range(3) as days (day)
    where side = 'to'
),

parts as (
    select distinct
        position,
        part
    from departures
),

-- A ban counts as a change that takes a whole day.
arrivals as (
    select
        position,
        parts.part,
        journey_id,
        time,
        time_of_day as arrives,
        kind,
        is_guaranteed,
        arrives + if(kind = 'forbidden', 86400, least(coalesce(minimum_seconds, 0), 86400)) as is_ready_at
    from ends
    join target.imported_transfers using (position)
    join parts using (position)
    where side = 'from'
),

-- Of departures at one moment, the first stands for them all.
moments as materialized (
    select
        position,
        part,
        leaves,
        run_count,
        min(number) as number
    from departures
    group by all
),

-- Each arrival with the numbers of the first and last departures that it is paired with.
reaches as materialized (
    select
        arrivals.*,
        soonest.number as first_number,
        least(caught.number, soonest.number + soonest.run_count - 1) as last_number
    from arrivals
    asof join moments as soonest
        on soonest.position = arrivals.position
        and soonest.part = arrivals.part
        and soonest.leaves >= arrives
    asof join moments as caught
        on caught.position = arrivals.position
        and caught.part = arrivals.part
        and caught.leaves >= is_ready_at
),

-- Bans make runs times runs, so an absurd number is refused before it is made.
numbered as (
    select
        reaches.*,
        unnest(generate_series(first_number, last_number)) as number
    from reaches, (select sum(last_number - first_number + 1) as pair_count from reaches)
    where if(
        pair_count > 2e6,
        error(concat(
            'The transfers between journeys with frequencies give more than the limit of 2 million pairs of runs. ',
            'A ban holds for every pair, so let it name routes or lines instead.'
        )),
        true
    )
),

pairs as (
    select
        position,
        feeder.journey_id as from_journey_id,
        onward.journey_id as to_journey_id,
        leaves - arrives as wait,
        leaves >= is_ready_at as is_caught,
        feeder.time + wait = onward.time as is_same_day,
        kind in ('stay_seated', 'reboard') as is_one_vehicle,
        is_guaranteed is true and kind != 'forbidden' as is_awaited
    from numbered as feeder
    join departures as onward using (position, part, number)
),

-- A run waits only for the last feeder that reaches it, and only that one's vehicle can go on as it.
closest as (
    from pairs
    qualify not (is_caught and (is_one_vehicle or is_awaited))
        or wait = min(wait) filter (is_caught) over (partition by position, to_journey_id)
),

-- Nobody stays aboard from one day's last run to the next day's first, unless the transfer can mean nothing else.
kept as (
    from closest
    qualify not is_one_vehicle
        or is_same_day
        or not bool_or(is_same_day) over (partition by position)
),

-- The feeders are looked up first, so that the two sides' runs are never joined all with all.
of_feeders as materialized (
    select distinct
        copy,
        journey_id as from_journey_id,
        to_journey_id as onward_stand_in
    from kept
    join copy_ends on original = position and side = 'from' and stand_in = kept.from_journey_id
)

select distinct
    copy as position,
    from_journey_id,
    journey_id as to_journey_id
from of_feeders
join copy_ends using (copy)
where side = 'to'
    and stand_in = onward_stand_in
