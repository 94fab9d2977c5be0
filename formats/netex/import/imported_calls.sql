-- One row per call of a run of a journey: a time, and the stop of the pattern that the time is for.
-- Most journeys have one run. A template journey has one per departure, and `shift` is the seconds to add to its times.
-- `stops_row_id` identifies the list of stops that a journey follows: its pattern's, or that of its own calls.
--
-- A time finds its stop by a stop_key, which has one of three forms:
--   the stop's id, if the time names it and the pattern's stops all have different ids;
--   '#3' for the third stop;
--   '@3' for the third point, where timing points are counted too.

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

-- Each stop once for each form of its key.
keyed_stops as (
    select
        *,
        unnest([id, '#' || position, '@' || point_position]) as stop_key
    from stops
),

patterns_with_repeated_ids as (
    select stops_row_id from stops group by all having count(distinct id) < count(*)
),

patterns_with_timing_points as (
    select
        pattern_row_id as stops_row_id,
        count(*) as total
    from source.netex_pattern_stops
    group by all
    having count(position) < total
),

passing_time_counts as (
    select
        journey_row_id as row_id,
        count(*) as total
    from source.netex_passing_times
    group by all
),

-- The journeys that have as many times as their pattern has points, and so have a time at each timing point too.
timed_at_all_points as (
    select row_id
    from target.journey_sources
    join patterns_with_timing_points using (stops_row_id)
    semi join passing_time_counts using (row_id, total)
),

-- journey_runs has each run, and journey_sources has what its journey (`row_id`) takes from its pattern.
runs as materialized (
    select
        journey_key,
        row_id,
        shift,
        stops_row_id,
        timing_id,
        sign as first_sign,
        stops_row_id in (from patterns_with_repeated_ids) as is_by_position,
        if(row_id in (from timed_at_all_points), '@', '#') as key_prefix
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
        object_id::integer as journey_row_id,
        position,
        notice_ids as own_notice_ids
    from target.noticed_objects
    where kind = 'passing_time'
),

times as (
    -- The times that the input gives.
    select
        journey_key,
        stops_row_id,
        first_sign,
        source_sequence,
        own_notice_ids,
        arrival + shift as arrival,
        departure + shift as departure,
        if(is_by_position or pattern_stop_id is null, concat(key_prefix, position), pattern_stop_id) as stop_key
    from source.netex_passing_times
    left join passing_time_notices using (journey_row_id, position)
    join runs on row_id = journey_row_id

    union all

    -- The times that were added up from run times and wait times, for the journeys that have no passing times.
    select
        journey_key,
        stops_row_id,
        first_sign,
        null as source_sequence,
        null as own_notice_ids,
        arrival + shift as arrival,
        departure + shift as departure,
        concat('#', position) as stop_key
    from target.run_timings
    join runs using (timing_id)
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
from times
join keyed_stops using (stops_row_id, stop_key)
left join moved_calls using (journey_key, position)
