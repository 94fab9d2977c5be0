-- One row: what the fix at $position in the setting did to the flights.
-- A fix is a SQL file of the user's that corrects the feed's rows. row_fixes has each row that a fix changed, and
-- row_places has each row's file, line, flight and date. `revived` counts the rows that the feed marks as cancelled,
-- but that are no longer so in listings, which has the rows after the fixes.
-- Nullable: none

with changed as (
    from target.row_fixes
    join source.row_places using (row_id)
    where position = $position
),

-- The change "airline VF → WF, std 25:00 → 07:00" has the fields airline and std. "deleted" counts as a field.
changed_fields as (
    select unnest(regexp_extract_all(change, '(?:^|, )([a-z_]+)(?: [^→]*→|$)', 1)) as field from changed
),

cancelled_in_feed as (
    select row_id from source.scheduled_rows where upper(cancelled) = 'C'
    union all
    select row_id from source.status_rows where upper(status_code) = 'C'
)

select
    count(*) as rows,
    array(
        select format(if(field in ('deleted', 'added'), '{} {:,}', 'the column {} in {:,}'), field, count(*))
        from changed_fields
        group by field
        order by count(*) desc, field
    ) as fields,
    count(*) filter (
        row_id in (from cancelled_in_feed)
        and regexp_matches(change, '(^|, )(cancelled|status_code) ')
        and row_id in (select row_id from target.listings where not is_cancelled)
    ) as revived,
    array(
        select concat(flight, ' on ', date, ' (', listed, ', ', file, ':', line, ')')
        from changed
        order by row_id
        limit 3
    ) as examples
from changed
