-- One row per journey and closed stop that it calls at. They are added to doubted_objects.
-- A stop is closed if its stop point, quay or stop place is deleted or inactive, or is not valid on a date when the
-- journey calls there. Nothing says whether the journey then passes the stop, calls elsewhere or does not run.
-- A validity is the set of conditions, such as ValidBetween, that one object has.

with dates as materialized (
    select distinct date from target.imported_dates
),

span as (
    select
        min(date) as first_run,
        max(date) as last_run
    from dates
),

-- The validities that may rule out a date. A register dates each version of a stop from when it was edited, so a start
-- is no limit if it has passed when the delivery is published.
limiting as materialized (
    select
        validity_id,
        min(
            if(
                condition_id in (select id from source.netex_conditions),
                not_understood,
                concat('its condition "', condition_id, '" is not defined')
            )
        ) as flaw
    from target.validity_conditions, span
    where is_own
    group by all
    having flaw is not null
        or not bool_and(is_available)
        or bool_and(
            (is_listed or first_date > greatest(first_run, target.published_on()) or last_date < last_run) is true
        )
),

-- Each copy of a stop point or place. A lower version of a place counts only for the dates that it names itself.
copies as materialized (
    select
        concat('stop point ', id) as object,
        concat(object, ' ', rowid) as key,
        validity_ids,
        is_withdrawn
    from source.netex_stop_points

    union all

    select
        concat('place ', id) as object,
        concat(object, ' ', rowid),
        validity_ids,
        is_withdrawn
    from source.places
    qualify version is not distinct from max(version) over (partition by id)
        or (validity_ids is not null and not arg_max(is_withdrawn, version) over (partition by id))
),

limited_copies as materialized (
    from (
        select
            key,
            unnest(validity_ids) as validity_id
        from copies
    )
    join limiting using (validity_id)
),

-- target.ruled_out takes these rows, and gives each key and date on which some validity does not hold.
dates_to_check as (
    from limited_copies, dates
),

copy_closures as (
    select
        key,
        date,
        concat('is not valid on ', date) as why
    from target.ruled_out('dates_to_check')

    union all

    select
        key,
        date,
        concat('has a validity that is not understood: ', flaw)
    from dates_to_check
    where flaw is not null

    union all

    select
        key,
        date,
        'is inactive or deleted'
    from copies, dates
    where is_withdrawn
),

-- An object is closed on a date if all its copies are.
closures as materialized (
    select
        object,
        date,
        min(why) as why
    from copy_closures
    join (
        select
            key,
            object,
            count(*) over (partition by object) as copy_count
        from copies
    ) using (key)
    group by object, date, copy_count
    having count(distinct key) = copy_count
),

-- The closed objects that each journey calls at, with its calendar there. quay_variants has a calendar for each set of
-- quays, and the stops that are then called at in place of the usual ones.
visits as materialized (
    select
        row_id,
        calendar_id,
        object
    from (
        select
            row_id,
            coalesce(variants.calendar_id, sources.calendar_id) as calendar_id,
            unnest(['stop point ' || stop_point_id, 'place ' || stop.quay_id, 'place ' || stop.stop_place_id]) as object
        from target.journey_sources as sources
        join source.netex_pattern_stops as call on call.pattern_row_id = stops_row_id
        left join target.quay_variants as variants using (row_id)
        left join target.imported_stops as stop
            on stop.id = coalesce(stop_ids[list_position(positions, position)], stop_point_id)
        where position is not null
            and exists (from closures)
    )
    semi join closures using (object)
    group by all
),

-- Many journeys share a calendar, so the dates are looked at once for each.
visited as (
    select distinct
        calendar_id,
        object
    from visits
),

first_closures as (
    select
        calendar_id,
        object,
        arg_min(why, date) as why
    from visited
    join target.imported_dates using (calendar_id)
    join closures using (object, date)
    group by all
)

select
    concat('stops ', row_id) as object,
    'not_understood' as reason,
    concat('Its ', visits.object, ' ', why) as detail
from visits
join first_closures using (calendar_id, object)
