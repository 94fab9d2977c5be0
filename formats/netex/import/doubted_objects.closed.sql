-- One row per journey and closed stop that it calls at. They are added to doubted_objects.
-- stop_closures says when each stop point, quay and stop place is closed. Nothing says whether a journey then passes
-- the stop, calls elsewhere or does not run.
-- A call is judged by its own date and time, so one at 00:30 on the next day needs the stop to be valid then.
-- Publishers end their stops with the delivery, whose last night runs past that end. Such an end closes nothing.

-- The objects that each journey calls at, with its calendar there. quay_variants has a calendar for each set of quays,
-- and the stops that are then called at in place of the usual ones.
with called_objects as (
    select
        row_id,
        variant,
        position,
        stop_point_id,
        coalesce(variants.calendar_id, sources.calendar_id) as calendar_id,
        last_day,
        unnest(['stop point ' || stop_point_id, 'place ' || stop.quay_id, 'place ' || stop.stop_place_id]) as object
    from target.journey_sources as sources
    join target.delivery_ends() using (calendar_id)
    join source.netex_pattern_stops as call on call.pattern_row_id = stops_row_id
    left join target.quay_variants as variants using (row_id)
    left join target.imported_stops as stop
        on stop.id = coalesce(stop_ids[list_position(positions, position)], stop_point_id)
),

-- The times at which any run of a journey is at an object that is ever closed. A stop point may move to another quay
-- while a vehicle waits there. The call is then at the quay that it leaves from, which need not be open on arrival.
visits as materialized (
    select distinct
        called.row_id,
        calendar_id,
        object,
        last_day,
        unnest([
            coalesce(departure, arrival),
            if(
                starts_with(object, 'place ')
                    and stop_point_id in (select stop_point_id from target.stop_placings where varies_by_date),
                null,
                arrival
            )
        ]) as seconds
    from called_objects as called
    semi join target.stop_closures using (object)
    join target.journey_runs as runs
        on runs.row_id = called.row_id
        and runs.variant is not distinct from called.variant
    join target.imported_calls using (journey_key, position)
),

-- Many journeys share a calendar, so the dates are looked at once for each.
visited as (
    select distinct * exclude (row_id)
    from visits
    where seconds is not null
),

-- The first call after each closure starts.
next_calls as (
    select
        visited.*,
        starts_at,
        ends_at,
        why,
        date + to_seconds(seconds) as called_at
    from visited
    join target.stop_closures using (object)
    asof join target.imported_dates as dates
        on dates.calendar_id = visited.calendar_id
        and date::timestamp >= starts_at - to_seconds(seconds)
    where last_valid_day < last_day
),

closed_calls as (
    select
        *,
        starts_at <= called_at::date and ends_at >= called_at::date + 1 as is_all_day,
        concat('is not valid on ', called_at::date, if(is_all_day, '', strftime(called_at, ' at %H:%M'))) as not_valid
    from next_calls
    where called_at < ends_at
)

select
    concat('stops ', row_id) as object,
    'not_understood' as reason,
    concat('Its ', visits.object, ' ', arg_min(coalesce(why, not_valid), called_at)) as detail
from visits
join closed_calls using (calendar_id, object, seconds, last_day)
group by row_id, visits.object
