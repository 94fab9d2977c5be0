-- One row per leg among $legs, with its chain and its journey. Times are on Oslo's clocks.

select
    leg_id as legId,
    suffix,
    origin,
    destination,
    strftime(timezone('Europe/Oslo', departs_at::timestamptz), '%Y-%m-%d %H:%M') as departs,
    strftime(timezone('Europe/Oslo', arrives_at::timestamptz), '%Y-%m-%d %H:%M') as arrives,
    epoch_ms(departs_at) as departsAt,
    epoch_ms(arrives_at) as arrivesAt,
    chain_id as chainId,
    date,
    journey_id as journeyId,
    line_id as lineId,
    (select 1000 * max_layover_seconds from target.chain_settings) as maxLayover
from target.legs
left join target.chain_legs using (leg_id)
left join target.chain_journeys using (chain_id)
left join target.journeys on journeys.id = journey_id
left join target.patterns on patterns.id = pattern_id
where leg_id in (select unnest($legs::integer[]))
order by departs_at, arrives_at, leg_id
