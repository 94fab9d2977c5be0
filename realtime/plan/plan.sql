-- One row per call of each dated journey on the dates in `plan_dates`, with its times as instants. Real time keeps
-- these rows as its plan, and matches what the sources say against them.
-- The `source_` columns are ids from the GTFS or NeTEx input. The `gtfs_` columns are those in the GTFS that we write,
-- which `trip_ids` and `stop_ids` hold. `pattern_signs` has the destination that the vehicle shows at each stop.

with days as (
    select
        date,
        service_day_start(date, time_zone) as day_start,
        time_zone
    from memory.plan_dates, dataset
),

paths as (
    select
        pattern_id,
        hex(bit_xor(hash(concat_ws(' ', position, latitude, longitude, hash(points))))) as path_id
    from pattern_stops
    join stops on stops.id = stop_id
    left join links on links.id = link_id
    group by pattern_id
    having bool_and(latitude is not null and longitude is not null)
),

-- The facts of a journey and of a pattern's stop are gathered first, so that the many calls go through only two joins.
journey_facts as materialized (
    select
        journey_id,
        date,
        day_start,
        time_zone,
        trip_ids.pattern_id,
        trip_ids.start,
        journeys.public_code,
        coalesce(journeys.mode, lines.mode) as mode,
        lines.id as line_id,
        lines.name as line_name,
        lines.public_code as line_code,
        operators.id as operator_id,
        operators.name as operator_name,
        patterns.direction,
        journeys.source_id as source_journey,
        lines.source_id as source_line,
        dated_journey_ids.id as dated_id,
        -- For a journey made from GTFS frequencies: the trip that it is one run of, and whether its times are inexact.
        if((journeys.gtfs ->> 'frequency') is null, null, journeys.gtfs ->> 'trip_id') as template_trip,
        coalesce((journeys.gtfs ->> 'frequency') like '% 0', false) as is_headway,
        trip_id as gtfs_trip,
        trip_ids.frequency is not null as gtfs_has_start,
        route_id as gtfs_route,
        has_own_id
    from dated_journeys
    join days using (date)
    left join dated_journey_ids using (journey_id, date)
    join trip_ids using (journey_id)
    join journeys on journeys.id = journey_id
    join patterns on patterns.id = trip_ids.pattern_id
    join lines on lines.id = trip_ids.line_id
    join operators on operators.id = coalesce(journeys.operator_id, lines.operator_id)
),

stop_facts as materialized (
    select
        pattern_id,
        position,
        position = max(position) over (partition by pattern_id) as is_last,
        stop_id,
        stops.code as stop_code,
        stops.name as stop_name,
        quay_id,
        platform_code,
        front_text as sign,
        can_board,
        stops.source_id as source_stop,
        stop_ids.gtfs_id as gtfs_stop,
        path_id
    from pattern_stops
    join pattern_signs using (pattern_id, position)
    join stops on stops.id = stop_id
    join stop_ids on stop_ids.id = stop_id
    left join destinations on destinations.id = shown_id
    left join paths using (pattern_id)
)

select
    journey_id,
    date,
    position,
    if(position > 1, day_start + to_seconds(coalesce(arrival, departure)), null) as arrives_at,
    if(is_last, null, day_start + to_seconds(coalesce(departure, arrival))) as departs_at,
    start,
    time_zone,
    public_code,
    mode,
    line_id,
    line_name,
    line_code,
    operator_id,
    operator_name,
    direction,
    stop_id,
    stop_code,
    stop_name,
    quay_id,
    platform_code,
    sign,
    can_board,
    source_journey,
    source_line,
    source_stop,
    source_sequence,
    dated_id,
    template_trip,
    is_headway,
    gtfs_trip,
    gtfs_has_start,
    gtfs_route,
    gtfs_stop,
    coalesce(if(has_own_id, source_sequence, null), position) as gtfs_sequence,
    if(mode = 'air', null, path_id) as path_id
from passing_times
join journey_facts using (journey_id)
join stop_facts using (pattern_id, position)
