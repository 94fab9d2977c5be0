-- One row per journey and closed stop that it calls at. They are added to doubted_objects.
-- A stop is closed if its stop point, quay or stop place is deleted or inactive, or is not valid on a date when the
-- journey calls there. Nothing says whether the journey then passes the stop, calls elsewhere or does not run.
-- A call is judged by its own date, so one at 00:30 on the next day needs the stop to be valid on that next day.
-- Publishers end their stops with the delivery, whose last night runs past that end. So a call after the end of the
-- delivery, or of its journey's frames, is judged by that last day. No call is before its operating day.
-- A validity is the set of conditions, such as ValidBetween, that one frame or object has.

with operating_days as materialized (
    select distinct date from target.imported_dates
),

-- Each call of each run, with how many days after the operating day it arrives and leaves.
calls as not materialized (
    select
        journey_key,
        position,
        coalesce(arrival, departure) // 86400 as arrival_days,
        coalesce(departure, arrival) // 86400 as departure_days
    from target.imported_calls
),

day_offsets as materialized (
    select distinct unnest([0, arrival_days, departure_days]) as days from calls
),

frame_validities as (
    select distinct
        validity_id as key,
        [validity_id] as validity_ids
    from target.validity_conditions
    where not is_own
),

frame_ends as materialized (
    select
        key,
        valid_until
    from target.valid_spans('frame_validities')
),

-- A delivery holds for as long as its frames say, and at least until its last operating day.
delivery_end as materialized (
    select greatest(max(date), (select max(valid_until) from frame_ends)) as last_day from operating_days
),

call_dates as materialized (
    select distinct least(date + days, last_day) as date
    from operating_days, day_offsets, delivery_end
    where days is not null
),

span as materialized (
    select
        min(date) as first_call,
        max(date) as last_call
    from call_dates
),

-- Each date that a call may be judged by.
dates as materialized (
    from call_dates

    union

    select valid_until
    from frame_ends, span
    where valid_until between first_call and last_call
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
        ) as flaw,
        min(coalesce(first_date, '0001-01-01')) as starts_on,
        flaw is null and bool_and(is_available and not is_listed) and starts_on <= target.published_on() as has_started
    from target.validity_conditions, span
    where is_own
    group by all
    having flaw is not null
        or not bool_and(is_available)
        or bool_and(
            (is_listed or first_date > greatest(first_call, target.published_on()) or last_date < last_call) is true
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
    where (has_started and date < starts_on) is not true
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

-- A stop that is only passed may have no time, and is then on the day of the stop before.
timed_calls as (
    select
        journey_key,
        position,
        coalesce(last(departure_days ignore nulls) over so_far, 0) as leaves,
        coalesce(arrival_days, leaves) as arrives
    from calls
    where exists (from closures)
    window so_far as (partition by journey_key order by position)
),

-- The days, counted from the operating day, on which any run of a journey is at each of its stops.
call_days as (
    select distinct
        row_id,
        variant,
        position,
        unnest([arrives, leaves]) as days
    from timed_calls
    join target.journey_runs using (journey_key)
),

-- The last date on which all the frames of a journey hold.
journey_ends as (
    select
        row_id,
        min(valid_until) as valid_until
    from (
        select
            row_id,
            unnest(validity_ids) as key
        from target.journey_sources
    )
    join frame_ends using (key)
    group by all
),

-- The closed objects that each journey calls at, with its calendar there. quay_variants has a calendar for each set of
-- quays, and the stops that are then called at in place of the usual ones.
visits as materialized (
    select
        row_id,
        calendar_id,
        object,
        days,
        coalesce(valid_until, last_day) as latest
    from (
        select
            sources.row_id,
            days,
            coalesce(variants.calendar_id, sources.calendar_id) as calendar_id,
            unnest(['stop point ' || stop_point_id, 'place ' || stop.quay_id, 'place ' || stop.stop_place_id]) as object
        from target.journey_sources as sources
        join call_days using (row_id)
        join source.netex_pattern_stops as call
            on call.pattern_row_id = stops_row_id
            and call.position = call_days.position
        left join target.quay_variants as variants using (row_id, variant)
        left join target.imported_stops as stop
            on stop.id = coalesce(stop_ids[list_position(positions, call.position)], stop_point_id)
    )
    semi join closures using (object)
    left join journey_ends using (row_id)
    cross join delivery_end
    group by all
),

-- Many journeys share a calendar, so the dates are looked at once for each.
visited as (
    select distinct * exclude (row_id) from visits
),

visit_dates as (
    select
        visited.*,
        greatest(date, least(date + days, latest)) as date
    from visited
    join target.imported_dates using (calendar_id)
),

first_closures as (
    select
        visit_dates.* exclude (date),
        min(date) as first_date,
        arg_min(why, date) as why
    from visit_dates
    join closures using (object, date)
    group by all
)

select
    concat('stops ', row_id) as object,
    'not_understood' as reason,
    concat('Its ', visits.object, ' ', arg_min(why, first_date)) as detail
from visits
join first_closures using (calendar_id, object, days, latest)
group by row_id, visits.object
