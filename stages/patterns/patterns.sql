-- One row per sequence of airports that an airline flies. It is outbound if it starts at the line's first end.
-- flight_routes has those sequences. A line joins two end airports, and `first_end` is the one that its name starts
-- with.

with calls as (
    select
        pattern_id,
        line_id,
        airports[1] = first_end as is_outbound,
        iata,
        position
    from target.flight_routes, unnest(airports) with ordinality as call (iata, position)
)

select
    pattern_id as id,
    line_id,
    string_agg(short_name, '-' order by position) as name,
    if(is_outbound, 'outbound', 'inbound') as direction
from calls
join source.airports using (iata)
group by pattern_id, line_id, is_outbound
