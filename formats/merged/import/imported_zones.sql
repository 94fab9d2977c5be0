-- One row per tariff zone.

select distinct on (id) * exclude (file)
from source.merged_zones
order by id, rowid
