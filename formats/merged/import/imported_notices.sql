-- One row per notice.

select distinct on (id) * exclude (file)
from source.merged_notices
order by id, rowid
