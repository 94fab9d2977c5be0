-- One row, if any source row cannot be read: the place of the first, and what is wrong with it.
-- dropped_rows has each row of the dump that is not published, and row_places has the file and line of every row.
-- Nullable: none

select concat(file, ':', line, ': ', detail) as text
from target.dropped_rows
join source.row_places using (row_id)
where reason = 'unreadable'
order by row_id
limit 1
