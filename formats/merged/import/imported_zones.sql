-- One row per tariff zone, as the first input that has it describes it.

select distinct on (id) * exclude (file)
from source.merged_zones
order by id, rowid
