-- One row per source row that one of the user's fixes changed, up to 200 for each fix. `total` counts them all.
-- A fix is a SQL file that corrects the feed's rows. row_fixes has each change, with the fix's place in the setting as
-- `position`, and row_places has each row's file, line, flight and date.
-- Nullable: flight, date

select
    fix,
    concat(file, ':', line) as place,
    flight,
    date,
    change,
    count(*) over (partition by position) as total
from target.row_fixes
join source.row_places using (row_id)
qualify row_number() over (partition by position order by row_id) <= 200
order by position, row_id
