-- One row per run of a journey. A template leaves at each headway from its first departure up to and at its last.
-- One that has a group without a headway keeps a single row without a start, so that it is counted as left out.

with groups as (
    select
        row_id,
        first_departure,
        last_departure + if(last_departure < first_departure, 86400, 0) as last_start,
        nullif(seconds, 0) as headway
    from (
        select
            row_id,
            unnest(headway_ids) as id
        from source.netex_journeys
        where is_template
    )
    left join (select distinct on (id) * from source.netex_headways order by id, rowid) using (id)
    qualify bool_and(first_departure + last_start + headway is not null) over (partition by row_id)
),

size as (
    select sum((last_start - first_departure) / headway) as calls
    from groups
    join target.journey_sources using (row_id)
    join source.netex_pattern_stops on netex_pattern_stops.pattern_row_id = stops_row_id
),

starts as (
    select distinct
        row_id,
        unnest(generate_series(first_departure, last_start, headway)) as start
    from groups, size
    where if(calls > 1e8, error('The headways give more than the limit of 100 million stop times.'), true)
),

first_times as (
    select
        journey_row_id as row_id,
        coalesce(departure, arrival) as first_time
    from source.netex_passing_times
    where position = 1
        and journey_row_id in (select row_id from groups)
)

select
    row_id + if(start is null, 0, row_number() over (partition by row_id order by start) << 32) as journey_key,
    row_id,
    start,
    case
        when start is not null then start - coalesce(first_time, 0)
        when timing_id is not null then departure
        else 0
    end as shift
from source.netex_journeys
join target.journey_sources using (row_id)
left join starts using (row_id)
left join first_times using (row_id)
