-- One row per authority or operator, as the first input that has it describes it.
-- Each merged_ table has the rows of all the merge's inputs, in the order of the inputs. `file` names a row's input.

select distinct on (id) * exclude (file, row_index)
from (
    select
        *,
        rowid as row_index
    from source.merged_authorities

    union all by name

    select
        *,
        rowid as row_index
    from source.merged_operators
)
order by id, row_index
