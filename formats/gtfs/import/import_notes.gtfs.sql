-- One row per remark that the summary makes about how the feed was interpreted, each with its first example.
-- clock_wraps has the stop times that were read as 24:10 where the feed says 00:10. trip_paths ties a trip to its
-- shape, trip_runs ties it to the journeys that were made from it, and kept_journeys has those that are in the
-- timetable.

select
    'past_midnight' as kind,
    concat(
        'The clock starts again at midnight in ',
        target.counted(count(distinct trip_id), 'trip'),
        ', such as ',
        arg_min(
            concat(
                trip_id,
                ' (stop_times.txt, data row ',
                row_number,
                '), where ',
                written,
                ' is read as ',
                split_part(written, ':', 1)::integer + 24,
                written[instr(written, ':'):]
            ),
            row_number
        ),
        '.'
    ) as message
from (
    select
        *,
        if(arrival_shift > 0, arrival_time, departure_time) as written
    from target.clock_wraps
    join source.gtfs_stop_times using (trip_id, row_number)
)
having count(*) > 0

union all

select
    'stray_shape',
    concat(
        'The shape does not follow all the stops of ',
        target.counted(count(*), 'trip'),
        ', such as ',
        min(concat(trip_id, ' (shape ', shape_id, ')')),
        '. They keep the parts that it does follow.'
    )
from target.trip_paths
join (
    select
        trip_id,
        min(id) as id
    from target.trip_runs
    join target.kept_journeys using (journey_key)
    group by all
) using (trip_id)
join target.journeys using (id)
join (
    -- The patterns in which the way from some stop to the next is not drawn.
    select pattern_id
    from target.pattern_stops
    left join target.links on id = link_id
    group by all
    having count(points) < count(*) - 1
) using (pattern_id)
having count(*) > 0

union all

select
    'estimated_times',
    concat(
        'No time is given in ',
        target.counted(count(*), 'stop time'),
        ', such as stop_times.txt, data row ',
        min(row_number),
        '. Each gets a time between those of the stops before and after it.'
    )
from source.gtfs_stop_times
where coalesce(arrival_time, departure_time) is null
    and trip_id in (
        select trip_id
        from target.trip_runs
        semi join target.kept_journeys using (journey_key)
    )
having count(*) > 0

union all

select
    'placeholder_position',
    concat(
        'The position is a placeholder, such as 0, 0, for ',
        target.counted(count(*), 'stop'),
        ', such as ',
        arg_min(concat(stop_id, ' (stops.txt, data row ', row_number, ')'), row_number),
        '. It is read as no position.'
    )
from target.gtfs_stops_without_placeholders()
where has_placeholder
    and stop_id in (select id from target.imported_stops)
having count(*) > 0
