-- One row per trip that a flaw in the feed rules out, with the first such flaw.
-- The steps first find the flaws of each trip, stop, route and service, which `kind` and `id` name.
-- A trip is then ruled out by its own flaws, and by those of its stops, its route and its service.

-- Each value that must be a time, a date or a number. A required value that is missing becomes '', and so fails.
with cells as not materialized (
    select
        'trip' as kind,
        trip_id as id,
        'stop_times' as file,
        row_number,
        unnest(['arrival_time', 'departure_time', 'stop_sequence', 'pickup_type', 'drop_off_type']) as name,
        unnest([arrival_time, departure_time, coalesce(stop_sequence, ''), pickup_type, drop_off_type]) as text
    from source.gtfs_stop_times

    union all

    select
        'trip',
        trip_id,
        'frequencies',
        row_number,
        unnest(['start_time', 'end_time', 'headway_secs']),
        unnest([coalesce(cell, '') for cell in [start_time, end_time, headway_secs]])
    from source.gtfs_frequencies

    union all

    select
        'stop',
        stop_id,
        'stops',
        row_number,
        unnest(['stop_lat', 'stop_lon']),
        unnest([stop_lat, stop_lon])
    from target.gtfs_stops_without_placeholders()

    union all

    select
        'route',
        route_id,
        'routes',
        row_number,
        'route_type',
        coalesce(route_type, '')
    from source.gtfs_routes

    union all

    select
        'service',
        service_id,
        'calendar',
        row_number,
        name,
        text
    from (
        select * replace (coalesce(start_date, '') as start_date, coalesce(end_date, '') as end_date)
        from source.gtfs_calendar
    )
    unpivot (text for name in (start_date, end_date, monday, tuesday, wednesday, thursday, friday, saturday, sunday))

    union all

    select
        'service',
        service_id,
        'calendar_dates',
        row_number,
        unnest(['date', 'exception_type']),
        unnest([coalesce(date, ''), coalesce(exception_type, '')])
    from source.gtfs_calendar_dates
),

-- The least and the greatest number that each of these columns may hold.
ranges (names, least, most) as (
    values
        (['stop_sequence'], 0, 4294967295),
        (['pickup_type', 'drop_off_type'], 0, 3),
        (['headway_secs'], 1, 86400),
        (['stop_lat'], -90, 90),
        (['stop_lon'], -180, 180),
        (['route_type'], 0, 9999),
        (['exception_type'], 1, 2),
        (['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'], 0, 1)
),

-- The values that cannot be read. There are millions of cells but only thousands of values, so each is tried once.
unreadable as materialized (
    select
        name,
        text,
        case
            when name like '%time' then if(target.gtfs_time(text) is null, 'a time such as 25:30:00', null)
            when name like '%date' then if(target.gtfs_date(text) is null, 'a date such as 20260131', null)
            when target.gtfs_number(text, least, most) is null then concat('a number from ', least, ' to ', most)
        end as expected
    from (
        select distinct
            name,
            text
        from cells
        where text is not null
    )
    left join (
        select
            unnest(names) as name,
            least,
            most
        from ranges
    ) using (name)
    where expected is not null
),

-- The rows that each define a trip, stop, route or service. Two rows with the same id must agree on `content`.
-- The loader puts a row's first value beyond the header's last column in `surplus`.
definitions as not materialized (
    select
        'trip' as kind,
        trip_id as id,
        'trips' as file,
        row_number,
        hash(route_id, service_id) as content,
        surplus
    from source.gtfs_trips

    union all

    select
        'stop',
        stop_id,
        'stops',
        row_number,
        hash(round(target.gtfs_number(stop_lat, -90, 90), 3), round(target.gtfs_number(stop_lon, -180, 180), 3)),
        surplus
    from target.gtfs_stops_without_placeholders()

    union all

    select
        'route',
        route_id,
        'routes',
        row_number,
        hash(agency_id, route_short_name, route_type),
        surplus
    from source.gtfs_routes

    union all

    select
        'service',
        service_id,
        'calendar',
        row_number,
        hash([monday, tuesday, wednesday, thursday, friday, saturday, sunday, start_date, end_date]),
        null
    from source.gtfs_calendar
),

-- Rows that are wrong in some other way.
odd_rows as (
    select
        kind,
        id,
        file,
        row_number,
        'it has more values than the header. Put quotes around any that holds the separator' as fault
    from (
        select
            'trip' as kind,
            trip_id as id,
            'stop_times' as file,
            row_number,
            surplus
        from source.gtfs_stop_times

        union all

        select * exclude (content)
        from definitions
    )
    where surplus is not null

    union all

    select
        'service',
        service_id,
        'calendar',
        row_number,
        'the period is longer than the limit of 100 years. Give it an earlier end'
    from source.gtfs_calendar
    where target.gtfs_date(end_date) - target.gtfs_date(start_date) > target.longest_period()

    union all

    -- A stop needs a position, unless it is a quay that a register can place or the feed has no positions at all.
    -- given_quays is the user's own table of which stop is which quay.
    select
        'stop',
        id,
        'stops',
        row_number,
        if(has_placeholder, 'its position is only a placeholder', 'it has no position')
    from target.imported_stops
    join target.gtfs_stops_without_placeholders() on stop_id = id
    where latitude + longitude is null
        and coalesce(stop_lat, stop_lon) is null
        and quay_id is null
        and id not in (select stop_id from source.given_quays)
        and exists (from target.imported_stops where latitude is not null)
),

flaws as materialized (
    select
        kind,
        id,
        'unreadable' as reason,
        concat(file, '.txt, data row ', row_number, ': ', name, ' must be ', expected, ', not "', text, '"') as detail,
        row_number
    from cells
    join unreadable using (name, text)

    union all

    select
        kind,
        id,
        'ambiguous',
        concat(
            file,
            '.txt, data rows ',
            min(row_number),
            ' and ',
            max(row_number),
            ': they have the ',
            kind,
            '_id "',
            id,
            '", and disagree'
        ),
        min(row_number)
    from definitions
    group by kind, id, file
    having min(content) != max(content)

    union all

    select
        kind,
        id,
        'unreadable',
        concat(file, '.txt, data row ', row_number, ': ', fault),
        row_number
    from odd_rows
    where fault is not null

    union all

    select
        kind,
        id,
        'unknown_reference',
        detail,
        null
    from target.feed_doubts
),

-- Each trip with each flaw that it depends on.
affected as (
    select
        trip_id,
        flaws.*
    from (
        select
            trip_id,
            unnest(['trip', 'route', 'service']) as kind,
            unnest([trip_id, route_id, service_id]) as id
        from source.gtfs_trips
    )
    join flaws using (kind, id)

    union all

    select
        trip_id,
        flaws.*
    from source.gtfs_stop_times
    join flaws
        on kind = 'stop'
        and id = stop_id
)

select distinct on (trip_id)
    trip_id,
    reason,
    detail
from affected
where trip_id is not null
order by trip_id, row_number, detail
