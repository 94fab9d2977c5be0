-- One row per time of a run at a stop of its pattern. One that names no stop is at the next, and so are all
-- in a pattern whose stops share an id.

with texts as (
    select distinct on (id) *
    from source.netex_destinations
    where front_text is not null
    order by id, rowid
),

vias as (
    select
        texts.id,
        list(via.front_text order by position) as via_texts
    from texts, unnest(texts.via_ids) with ordinality as named (via_id, position)
    join texts as via on via.id = via_id
    group by all
),

signs as (
    select
        id as destination_id,
        [front_text] || coalesce(via_texts, []) as sign
    from texts
    left join vias using (id)
),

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
    left join (select distinct on (id) * from source.netex_stop_points order by id, rowid) as point
        on point.id = stop_point_id
    left join signs using (destination_id)
    left join target.noticed_objects as noticed
        on kind = 'pattern_stop'
        and object_id = pattern_row_id::varchar
        and noticed.position = stop.position
    where stop.position is not null
),

-- These have a time at each timing point too.
at_all_points as (
    select row_id
    from target.journey_sources
    join (
        select
            pattern_row_id as stops_row_id,
            count(*) as total
        from source.netex_pattern_stops
        group by all
        having count(position) < total
    ) using (stops_row_id)
    semi join (
        select
            journey_row_id as row_id,
            count(*) as total
        from source.netex_passing_times
        group by all
    ) using (row_id, total)
),

runs as materialized (
    select
        journey_key,
        row_id,
        shift,
        stops_row_id,
        timing_id,
        sign as first_sign,
        stops_row_id in (
            select stops_row_id from stops group by all having count(distinct id) < count(*)
        ) as is_by_position,
        if(row_id in (from at_all_points), '@', '#') as counted_by
    from target.journey_runs
    join target.journey_sources using (row_id)
    left join signs using (destination_id)
),

times as (
    select
        journey_key,
        stops_row_id,
        first_sign,
        source_sequence,
        own_notice_ids,
        arrival + shift as arrival,
        departure + shift as departure,
        if(is_by_position or pattern_stop_id is null, concat(counted_by, position), pattern_stop_id) as stop_key
    from source.netex_passing_times
    left join (
        select
            object_id::integer as journey_row_id,
            position,
            notice_ids as own_notice_ids
        from target.noticed_objects
        where kind = 'passing_time'
    ) using (journey_row_id, position)
    join runs on row_id = journey_row_id

    union all

    select
        journey_key,
        stops_row_id,
        first_sign,
        null,
        null,
        arrival + shift,
        departure + shift,
        concat('#', position)
    from target.run_timings
    join runs using (timing_id)
)

select
    journey_key,
    position,
    source_sequence,
    stop_point_id as stop_id,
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
join (
    select
        *,
        unnest([id, '#' || position, '@' || point_position]) as stop_key
    from stops
) using (stops_row_id, stop_key)
