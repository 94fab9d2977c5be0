-- One row per source row of the flight $flight, with what became of it. WF1 also finds WF1A, but WF1A only itself.
-- row_places has each row of the dump as it was written, and listings has it parsed, after the user's fixes
-- (row_fixes).
-- extra_legs has the flights that the user added. A row ends either in legs or, with a reason, in dropped_rows.
-- `borrowedFrom` is when the row's file was fetched, if it was taken from an earlier dump.
-- Nullable: flight, listed, date, borrowedFrom, reason, detail, legId

with wanted as (
    select row_id
    from target.listings
    where $flight in (concat(airline, flight_number), concat(airline, flight_number, suffix))

    union

    -- A fix may have renamed or deleted it.
    select row_id
    from target.row_fixes
    join source.row_places using (row_id)
    where $flight in (flight, regexp_replace(flight, '[A-Z]$', ''))
),

fixes as (
    select
        row_id,
        list(struct_pack(fix, change) order by position) as fixes
    from target.row_fixes
    group by all
),

places as (
    select
        row_id,
        file,
        line,
        flight,
        date,
        listed
    from source.row_places

    union all

    select
        row_id,
        file,
        line,
        concat(airline, flight_number, suffix),
        null,
        concat_ws(' ', origin, left(departs::varchar, 5), destination, left(arrives::varchar, 5))
    from target.extra_legs
    join source.extra_flights using (file, line)
),

borrowed as (
    select
        file,
        strftime(fetched_at, '%xT%XZ') as borrowedFrom
    from source.borrowed_airports
    join source.dump_files on starts_with(parse_filename(file), borrowed_airports.airport || '.')
),

leg_rows as (
    select distinct
        unnest([leg_id, arrival_row_id]) as row_id,
        leg_id
    from target.legs
    where leg_id in (from wanted)
        or arrival_row_id in (from wanted)
)

select
    row_id as rowId,
    file,
    line,
    flight,
    listed,
    coalesce(
        timezone(time_zone, coalesce(departs_at, arrives_at)::timestamptz)::date::varchar,
        places.date
    ) as date,
    coalesce(fixes, []) as fixes,
    borrowedFrom,
    reason,
    detail,
    leg_id as legId
from wanted
cross join target.dataset
join places using (row_id)
left join borrowed using (file)
left join target.listings using (row_id)
left join target.dropped_rows using (row_id)
left join fixes using (row_id)
left join leg_rows using (row_id)
order by
    coalesce(departs_at, arrives_at),
    row_id
