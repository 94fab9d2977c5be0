-- One row per notice, as the first input that has it describes it.

select distinct on (id) * exclude (file)
from source.merged_notices
order by id, rowid
