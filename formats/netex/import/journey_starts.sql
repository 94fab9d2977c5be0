-- One row per departure of a journey. An ordinary journey has one.
-- A template (TemplateServiceJourney) leaves at each headway, or at the same minutes past each hour, from its first
-- departure up to and including its last. If one of its frequency groups lacks any of those, the template has a single
-- row without a start, and is later counted as left out.
-- `start` is when a template's run leaves, and `shift` is what to add to the journey's times. Both are in seconds.
-- journey_sources gives the pattern that has a journey's stops (stops_row_id), and a timing_id if it has no passing
-- times.

with template_groups as (
    select
        row_id,
        unnest(headway_ids) as id
    from source.netex_journeys
    where is_template
),

headways as (
    select distinct on (id) * from source.netex_headways order by id, rowid
),

-- The timebands that stand for one moment in each hour, such as 00:30 for half past.
moments as (
    select
        id as timeband_id,
        min(start_time) as past_the_hour
    from source.netex_timebands
    group by all
    having bool_and(start_time < 3600 and start_time = coalesce(end_time, start_time))
),

-- Each series of departures: a group's own, or one for each timeband of a rhythmical group, which leaves hourly.
series as (
    select
        id,
        first_departure,
        -- A last departure before the first is on the next day.
        last_departure + if(last_departure < first_departure, 86400, 0) as last_start,
        if(timeband_ids is null, nullif(seconds, 0), 3600) as headway,
        unnest(coalesce(timeband_ids, [null])) as timeband_id
    from headways
),

-- The series of the templates whose groups are all complete.
groups as (
    select
        row_id,
        first_departure + if(timeband_id is null, 0, (past_the_hour - first_departure % 3600 + 3600) % 3600)
            as first_start,
        last_start,
        headway
    from template_groups
    left join series using (id)
    left join moments using (timeband_id)
    qualify bool_and(first_start + last_start + headway is not null) over (partition by row_id)
),

-- About how many calls the runs will have. A headway of a second could otherwise fill the disk.
expected_size as (
    select sum(greatest(0, last_start - first_start) / headway) as calls
    from groups
    join target.journey_sources using (row_id)
    join source.netex_pattern_stops on netex_pattern_stops.pattern_row_id = stops_row_id
),

starts as (
    select distinct
        row_id,
        unnest(generate_series(first_start, last_start, headway)) as start
    from groups, expected_size
    where if(calls > 1e8, error('The headways give more than the limit of 100 million stop times.'), true)
),

-- A template's passing times are those of one run, and each other run is shifted from that.
first_times as (
    select
        journey_row_id as row_id,
        coalesce(departure, arrival) as first_time
    from source.netex_passing_times
    where position = 1
        and journey_row_id in (select row_id from groups)
)

select
    row_id,
    start,
    case
        when start is not null then start - coalesce(first_time, 0)
        -- Times that are added up from run times count from 0, so they are shifted to the journey's departure.
        when timing_id is not null then departure
        else 0
    end as shift
from source.netex_journeys
join target.journey_sources using (row_id)
left join starts using (row_id)
left join first_times using (row_id)
