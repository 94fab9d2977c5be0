-- One row per run of a journey. A run is one departure, and an ordinary journey has one.
-- A template (TemplateServiceJourney) leaves at each headway, from its first departure up to and including its last. If
-- one of its frequency groups lacks any of those three, the template has a single row without a start, and is later
-- counted as left out.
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

-- The frequency groups of the templates whose groups are all complete. A last departure before the first is on the
-- next day.
groups as (
    select
        row_id,
        first_departure,
        last_departure + if(last_departure < first_departure, 86400, 0) as last_start,
        nullif(seconds, 0) as headway
    from template_groups
    left join headways using (id)
    qualify bool_and(first_departure + last_start + headway is not null) over (partition by row_id)
),

-- About how many calls the runs will have. A headway of a second could otherwise fill the disk.
expected_size as (
    select sum((last_start - first_departure) / headway) as calls
    from groups
    join target.journey_sources using (row_id)
    join source.netex_pattern_stops on netex_pattern_stops.pattern_row_id = stops_row_id
),

starts as (
    select distinct
        row_id,
        unnest(generate_series(first_departure, last_start, headway)) as start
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
    -- The low 32 bits are the journey's row_id. The bits above them number the runs of a template.
    row_id + if(start is null, 0, row_number() over (partition by row_id order by start) << 32) as journey_key,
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
