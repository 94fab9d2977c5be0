-- One row per call of a run of a journey: a time, and the stop of the pattern that the time is for.
-- Most journeys have one run. A template journey has one per departure, and `shift` is the seconds to add to its times.
-- `stops_row_id` identifies the list of stops that a journey follows: its pattern's, or that of its own calls.

-- The first definition of each DestinationDisplay.
with displays as (
    select distinct on (id) *
    from source.netex_destinations
    where front_text is not null
    order by id, rowid
),

vias as (
    select
        displays.id,
        list(via.front_text order by position) as via_texts
    from displays, unnest(displays.via_ids) with ordinality as named (via_id, position)
    join displays as via on via.id = via_id
    group by all
),

-- A sign is a list of the destination and then its vias.
signs as (
    select
        id as destination_id,
        [front_text] || coalesce(via_texts, []) as sign
    from displays
    left join vias using (id)
),

stop_points as (
    select distinct on (id) * from source.netex_stop_points order by id, rowid
),

-- The stops of the patterns, without their timing points. A timing point is a row without a `position`.
-- If a stop has no rule for boarding, alighting or requests, that of its ScheduledStopPoint is used.
stops as materialized (
    select
        pattern_row_id as stops_row_id,
        stop.id,
        stop.position,
        point_position,
        stop_point_id,
        boarding_request,
        alighting_request,
        sign,
        noticed.notice_ids,
        coalesce(stop.can_board, point.can_board, true) as can_board,
        coalesce(stop.can_alight, point.can_alight, true) as can_alight,
        coalesce(stop.request_method, point.request_method) as request_method
    from source.netex_pattern_stops as stop
    left join stop_points as point on point.id = stop_point_id
    left join signs using (destination_id)
    left join target.noticed_objects as noticed
        on kind = 'pattern_stop'
        and object_id = pattern_row_id::varchar
        and noticed.position = stop.position
    where stop.position is not null
),

-- journey_runs has each run, and journey_sources has what its journey (`row_id`) takes from its pattern.
runs as materialized (
    select
        journey_key,
        row_id,
        shift,
        stops_row_id,
        timing_id,
        sign as first_sign
    from target.journey_runs
    join target.journey_sources using (row_id)
    left join signs using (destination_id)
),

-- The calls that are not at the usual quay of their stop point.
moved_calls as (
    select
        journey_key,
        unnest(positions) as position,
        unnest(stop_ids) as moved_to_id
    from target.quay_variants
    join target.journey_runs using (row_id, variant)
),

passing_time_notices as (
    select
        object_id::integer as row_id,
        position as time_position,
        notice_ids as own_notice_ids
    from target.noticed_objects
    where kind = 'passing_time'
)

select
    journey_key,
    position,
    source_sequence,
    coalesce(moved_to_id, stop_point_id) as stop_id,
    arrival,
    departure,
    can_board,
    can_alight,
    request_method,
    boarding_request,
    alighting_request,
    coalesce(sign, if(position = 1, first_sign, null)) as sign,
    if(
        own_notice_ids is null,
        notice_ids,
        list_sort(list_distinct(list_concat(notice_ids, own_notice_ids)))
    ) as notice_ids
from target.timed_calls('runs', 'stops')
left join passing_time_notices using (row_id, time_position)
left join moved_calls using (journey_key, position)
