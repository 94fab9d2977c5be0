-- One row per tariff zone that is defined.

select distinct on (id)
    id,
    name,
    gtfs
from source.netex_zones
order by id, rowid
