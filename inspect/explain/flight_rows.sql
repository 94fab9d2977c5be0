-- One row per source row of a flight, with what became of it. $flight has no suffix, or the one to look for.

with wanted as (
    select row_id from target.listings
    where $flight in (concat(airline, flight_number), concat(airline, flight_number, suffix))
    union
    -- A fix may have renamed or deleted it.
    select row_id from target.row_fixes join source.row_places using (row_id)
    where $flight in (flight, regexp_replace(flight, '[A-Z]$', ''))
),

fixes as (
    select row_id, list(struct_pack(fix, change) order by position) as fixes from target.row_fixes group by all
),

leg_rows as (
    select distinct unnest([leg_id, arrival_row_id]) as row_id, leg_id
    from target.legs
    where leg_id in (from wanted) or arrival_row_id in (from wanted)
)

select
    row_id as rowId,
    file,
    line,
    flight,
    listed,
    coalesce(timezone('Europe/Oslo', coalesce(departs_at, arrives_at)::timestamptz)::date::varchar, row_places.date) as date,
    coalesce(fixes, []) as fixes,
    reason,
    detail,
    leg_id as legId
from wanted
join source.row_places using (row_id)
left join target.listings using (row_id)
left join target.dropped_rows using (row_id)
left join fixes using (row_id)
left join leg_rows using (row_id)
order by coalesce(departs_at, arrives_at), row_id
