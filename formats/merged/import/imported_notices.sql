-- One row per notice, as the first input that has it describes it.
-- merged_notices has the rows of all the merge's inputs, in the order of the inputs. `file` names a row's input.

select distinct on (id) * exclude (file)
from source.merged_notices
order by id, rowid
