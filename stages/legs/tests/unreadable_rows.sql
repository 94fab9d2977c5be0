-- Every row of the dump can be read.
-- severity: warning
-- Nullable: none

with unreadable as (
    select
        row_id,
        concat(file, ':', line, ': ', detail) as fault
    from target.dropped_rows
    join source.row_places using (row_id)
    where reason = 'unreadable'
),

note as (
    select
        arg_min(fault, row_id) as subject,
        concat(counted(count(*), 'row'), ' could not be read; the first is at ', subject, '.') as message
    from unreadable
)

from unreadable
cross join note
order by row_id
