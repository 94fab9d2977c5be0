-- One row per airline and sequence of airports, with the line that it belongs to.

with routes as (
    select distinct
        airline,
        stops as airports
    from target.chains
),

-- The higher hub rank comes first; at equal rank, the code that sorts first.
ranked as (
    select
        routes.*,
        list_sort([(-head.hub_rank, head.iata), (-tail.hub_rank, tail.iata)]) as ends
    from routes
    join source.airports as head on head.iata = routes.airports[1]
    join source.airports as tail on tail.iata = routes.airports[-1]
)

select
    airline,
    airports,
    ends[1][2] as first_end,
    ends[2][2] as second_end,
    concat('AVI:JourneyPattern:', airline, '_', array_to_string(airports, '-')) as pattern_id,
    concat('AVI:Line:', airline, '_', first_end, '-', second_end) as line_id
from ranked
