-- One row per leg whose id is in $legs, with its chain, its journey, and the legs that it was not chained to.
-- `departs` and `arrives` are in the timetable's time zone. The other times and `maxLayover` are in milliseconds.
-- A chain is the legs of one flight joined end to end. chain_legs gives each leg's chain, chain_journeys each chain's
-- journey and date, and chain_breaks the reason why a leg was not joined to another near it.
-- An airport that has moved is shown as its site, such as BOO-9003, which chain_sites has.
-- Nullable: chainId, date, journeyId, lineId

with breaks as (
    select
        leg_id,
        list({
            reason: reason,
            origin: other.origin,
            destination: other.destination,
            suffix: other.suffix,
            arrivesAt: epoch_ms(other.arrives_at)
        }) as breaks
    from target.chain_breaks
    join (select * rename leg_id as other_leg_id from target.legs) as other using (other_leg_id)
    where leg_id in (select unnest($legs::integer[]))
    group by all
)

select
    leg_id as legId,
    suffix,
    coalesce(sites[position], origin) as origin,
    coalesce(sites[position + 1], destination) as destination,
    strftime(timezone(time_zone, departs_at::timestamptz), '%Y-%m-%d %H:%M') as departs,
    strftime(timezone(time_zone, arrives_at::timestamptz), '%Y-%m-%d %H:%M') as arrives,
    epoch_ms(departs_at) as departsAt,
    chain_id as chainId,
    date,
    journey_id as journeyId,
    line_id as lineId,
    coalesce(breaks, []) as breaks,
    (select 1000 * max_layover_seconds from target.chain_settings) as maxLayover
from target.legs
cross join target.dataset
left join breaks using (leg_id)
left join target.chain_legs using (leg_id)
left join target.chain_sites using (chain_id)
left join target.chain_journeys using (chain_id)
left join target.journeys on journeys.id = journey_id
left join target.patterns on patterns.id = pattern_id
where leg_id in (select unnest($legs::integer[]))
order by departs_at, arrives_at, leg_id
