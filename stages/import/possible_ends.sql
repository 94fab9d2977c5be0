-- One row per place where an end of a transfer may be, if the end's stop, line and journey are all in the timetable.
-- Each transfer has two ends: `from`, where one gets off, and `to`, where one gets on.
-- An end that names a series of runs, such as a GTFS trip with frequencies, has a row for each run.

with ends as materialized (
    select
        position,
        kind in ('forbidden', 'minimum_time') as is_restriction,
        kind in ('stay_seated', 'reboard') as is_one_vehicle,
        unnest(
            [
                {
                    side: 'from',
                    stop_id: from_stop_id,
                    stop_place_id: from_stop_place_id,
                    line_id: from_line_id,
                    journey_key: from_journey_key
                },
                {
                    side: 'to',
                    stop_id: to_stop_id,
                    stop_place_id: to_stop_place_id,
                    line_id: to_line_id,
                    journey_key: to_journey_key
                }
            ],
            recursive := true
        )
    from target.imported_transfers
),

-- The id that each station of the input has in the timetable.
stations as (
    select
        imported_stops.stop_place_id as id,
        min(stop_quays.stop_place_id) as stop_place_id
    from target.imported_stops
    join target.stop_quays using (id)
    group by imported_stops.stop_place_id
),

placed as materialized (
    select
        position,
        side,
        journey_key,
        is_restriction,
        quay_id,
        stations.stop_place_id,
        target.object_id(codespace, 'Line', line_id) as line_id,
        ends.stop_id is null and ends.stop_place_id is null as is_anywhere,
        is_anywhere and is_one_vehicle is not true as needs_meeting
    from ends
    left join target.stop_quays on stop_quays.id = ends.stop_id
    left join stations on stations.id = ends.stop_place_id
    cross join target.dataset
),

journeys as (
    select
        kept.id,
        pattern_id,
        coalesce(series_key, journey_key) as journey_key,
        series_key is not null as is_run
    from target.kept_journeys as kept
    left join target.imported_journeys using (journey_key)
)

-- An end without a journey needs a quay, or a station that has a name, since no other station is written.
select
    position,
    side,
    quay_id,
    stop_place_id,
    line_id,
    null as journey_id,
    null as call_position,
    false as is_run,
    needs_meeting
from placed
where journey_key is null
    and (line_id is null or line_id in (select id from target.lines))
    and (
        quay_id in (select quay_id from target.stops)
        or stop_place_id in (select stop_place_id from target.stops where stop_place_name is not null)
    )

union all

-- A ban or a minimum time that names only a line may be at any of its quays.
select distinct
    placed.position,
    side,
    stops.quay_id,
    null,
    line_id,
    null,
    null,
    false,
    needs_meeting
from placed
join target.patterns using (line_id)
join target.pattern_stops on pattern_id = patterns.id
join target.stops on stops.id = stop_id
where journey_key is null
    and is_anywhere
    and is_restriction

union all

-- An end with a journey is at the quay that the journey calls at. If several calls fit, it is the last of them for
-- getting off, and the first for getting on. A ban or a minimum time holds at each that can be used, and an end that
-- needs a meeting may be at any of them.
select
    placed.position,
    side,
    stops.quay_id,
    null,
    null,
    journeys.id,
    if(side = 'from', max(call.position), min(call.position)) as call_position,
    is_run,
    needs_meeting
from placed
join journeys using (journey_key)
join target.pattern_stops as call using (pattern_id)
join target.stops on stops.id = call.stop_id
where is_anywhere
    or stops.quay_id = placed.quay_id
    or stops.stop_place_id = placed.stop_place_id
group by placed.position, side, journeys.id, is_run, needs_meeting, stops.quay_id
qualify row_number() over (
    partition by placed.position, side, journeys.id
    order by if(side = 'from', -call_position, call_position)
) = 1
    or bool_or((is_restriction or needs_meeting) and if(side = 'from', call.can_alight, call.can_board))
