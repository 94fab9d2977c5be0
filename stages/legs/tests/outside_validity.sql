-- No flight calls at an airport on a date when it has no valid quay.
-- severity: warning
-- Nullable: none

-- dropped_rows has the airport as `detail`. A row of the status feed may have only one of its two times.
with calls as (
    select
        detail as airport,
        if(detail = origin, coalesce(departs_at, arrives_at), coalesce(arrives_at, departs_at)) as called_at,
        timezone(time_zone, called_at::timestamptz)::date as date
    from target.dropped_rows
    join target.listings using (row_id)
    cross join target.flight_dataset
    where reason = 'outside_validity'
        and is_cancelled is not true
)

select
    airport as subject,
    count(*) as row_count,
    min(date) as first_date,
    max(date) as last_date,
    concat(
        subject, ' has flights on dates when it has no valid quay (', counted(row_count, 'row'), ', from ', first_date,
        ' to ', last_date, '), so they are left out. See valid_from and valid_to in the airports table, or the ',
        'validity in the stop register.'
    ) as message
from calls
group by subject
order by row_count desc, subject
