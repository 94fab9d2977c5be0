-- One row per kind of thing that GTFS has no place for.

with objects as (
    select private_code, key_values from lines
    union all select private_code, key_values from stops
    union all select private_code, key_values from stop_places
    union all select private_code, key_values from journeys
)

select unnest(['private codes', 'key values']) as what, unnest([count(private_code), sum(json_array_length(key_values))::bigint]) as total from objects
union all
select unnest(['own operators of journeys', 'descriptions of journeys']), unnest([count(operator_id), count(description)]) from journeys
union all
select 'notices', count(*) from notices
union all
select 'ids of dated journeys', count(*) from dated_journey_ids
union all
select 'signs with vias', count(*) from destinations where len(via_ids) > 0
union all
select 'second tariff zones of stops', count(*) from stops where len(zone_ids) > 1
union all
select 'partial wheelchair access', count(*)
from (select wheelchair_access from stops union all select wheelchair_access from stop_places union all select wheelchair_access from journeys)
where wheelchair_access = 'partial'
union all
select 'waits and priorities of transfers', count(*) from transfers where coalesce(longest_wait, priority) is not null
