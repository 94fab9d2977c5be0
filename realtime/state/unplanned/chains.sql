-- One row per chain that the nightly job's SQL has made of some real-time rows, with its date, line and legs.
-- A leg's `sign` is the destination that is shown where it takes off, and its `rowIds` are the rows that give it.
-- Nullable: none
-- Runs after: realtime/state/unplanned/other_legs.sql

select
    chain_journeys.date,
    chains.airline,
    lines.id as lineId,
    lines.name as lineName,
    lines.operator_id as operatorId,
    list(
        {origin: origin, destination: destination, sign: front_text, rowIds: row_ids}
        order by chain_legs.position
    ) as legs
from target.chains
join target.chain_journeys using (chain_id)
join target.chain_legs using (chain_id)
join leg_rows using (leg_id)
join target.flight_routes on flight_routes.airline = chains.airline and airports = chains.stops
join target.lines on lines.id = line_id
join target.pattern_stops
    on pattern_stops.pattern_id = flight_routes.pattern_id
    and pattern_stops.position = chain_legs.position
join target.destinations on destinations.id = destination_id
group by chain_id, chain_journeys.date, chains.airline, lines.id, lines.name, lines.operator_id
order by chain_id
