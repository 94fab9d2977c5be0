-- The airlines table has every airline that flies domestic scheduled flights.
-- severity: warning
-- Nullable: none

-- dropped_rows has the first rule that a row fails, so a row that is counted here may fail a later rule too.
select
    detail as subject,
    count(*) as row_count,
    concat(
        subject, ' flies domestic scheduled flights (', counted(row_count, 'row'), ') but is not in the airlines ',
        'table, so they are left out. To publish them, add the airline to that table.'
    ) as message
from target.dropped_rows
where reason = 'unlisted_airline'
group by subject
order by row_count desc, subject
