-- One row per stop place, as the first input that has it describes it.

select distinct on (id) * exclude (file)
from source.merged_stop_places
order by id, rowid
