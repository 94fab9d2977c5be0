-- One row per journey that is left out, or that shares its id with another.
-- The column `fault` has the reason to leave it out, by its name in stages/import/reasons.ts.
-- Of the journeys that share an id, the first keeps it, an exact copy is left out, and each other gets a new id.
-- `row_id` numbers the input's journeys, and target.as_given gives an id without any suffix that we added.
-- journey_sources has a journey's pattern (stops_row_id), its calendar, and a timing_id if it has no passing times.
-- journey_doubts has the journeys that depend on a reference that finds nothing, or on an element that is not read.
-- A template is a TemplateServiceJourney, and its runs are its departures, one per headway.

with patterns as (
    select
        pattern_row_id as stops_row_id,
        count(position) as stops,
        count(*) as points
    from source.netex_pattern_stops
    group by all
),

-- The runs of a template differ only in their start, so the first is judged for all. starts_key sums up the starts.
first_runs as materialized (
    select
        row_id,
        min(journey_key) as journey_key,
        bit_xor(hash(start)) as starts_key,
        bool_or(start is not null) as has_start
    from target.journey_runs
    group by all
),

calls as (
    select
        journey_key,
        count(*) as calls,
        count(distinct position) as positions,
        count(coalesce(arrival, departure)) as timed
    from target.imported_calls
    group by all
),

passing_times as (
    select
        journey_row_id as row_id,
        count(*) as times
    from source.netex_passing_times
    group by all
),

-- The journeys whose dated journeys are all cancelled or replaced.
cancelled as (
    select journey_id
    from source.netex_dated_journeys
    group by all
    having bool_and(target.is_called_off(alteration))
),

flexible_properties as (
    from source.netex_flexible_properties where is_flexible
),

journey_headways as (
    select
        row_id,
        unnest(headway_ids) as id
    from source.netex_journeys
),

-- The runs of a template share one calendar, so its frequency groups must all have the same validity.
unlike_headways as (
    select row_id
    from journey_headways
    join source.netex_headways using (id)
    group by all
    having count(distinct coalesce(validity_ids, [])) > 1
),

-- Why the dates cannot be worked out for a calendar's day type that no DayTypeAssignment names.
unassigned_flaws as (
    select
        calendar_id,
        min(not_understood) as unassigned_flaw
    from target.unassigned_spans
    group by all
),

calendars as (
    select
        calendar_id,
        coalesce(unassigned_flaw, detail) as calendar_flaw,
        calendar_id in (select calendar_id from target.imported_dates) as has_dates
    from target.netex_calendars
    left join unassigned_flaws using (calendar_id)
),

-- The verdict is the first reason that applies, and then its detail if it has one. It is null for a usable journey.
judged as materialized (
    select
        row_id,
        journey_key,
        starts_key,
        calendar_id,
        sources.line_id,
        journey.id,
        target.as_given(journey.id) as given_id,
        case
            when journey.id is null then ['no_id']
            when is_replaced then ['other_version']
            when target.is_called_off(alteration)
                or (
                    journey.id in (from cancelled)
                    and not has_dates
                    and doubts.reason is null
                    and calendar_flaw is null
                )
                then ['cancelled']
            when is_flexible
                or sources.line_id in (select id from source.netex_lines where is_flexible)
                or flexible_id in (select id from flexible_properties)
                or journey.id in (select journey_id from flexible_properties)
                then ['flexible']
            when flaw is not null then ['unreadable', flaw]
            when doubts.reason is not null then [doubts.reason, doubts.detail]
            when stops_row_id is null then ['unknown_pattern', 'It has no pattern and no calls']
            when calendar_flaw is not null then ['calendar_not_understood', calendar_flaw]
            when row_id in (from unlike_headways)
                then ['calendar_not_understood', 'Its headways have different validities']
            when is_template and not has_start
                then ['no_headway', 'It lacks a first departure, a last, or a headway or minutes past the hour']
            when timing_id is not null and departure is null and not has_start
                then ['missing_time', 'It has no passing times, calls or DepartureTime']
            when timing_id is not null and timed < calls
                then ['missing_run_time', 'It has no passing times, and a link of its pattern has no run time']
            when calls is distinct from stops or positions != stops or times > points
                then [
                    'times_do_not_match_pattern',
                    concat(
                        'It has ',
                        target.counted(times, 'passing time'),
                        ', at ',
                        coalesce(positions, 0),
                        ' of the ',
                        target.counted(stops, 'stop'),
                        ' of its pattern'
                    )
                ]
        end as verdict
    from source.netex_journeys as journey
    join target.journey_sources as sources using (row_id)
    join first_runs using (row_id)
    join calendars using (calendar_id)
    left join target.journey_doubts as doubts using (row_id)
    left join patterns using (stops_row_id)
    left join calls using (journey_key)
    left join passing_times using (row_id)
),

-- The usable journeys whose id the input has more than once. They are called namesakes below.
namesakes as materialized (
    from judged
    where verdict is null
        and given_id in (
            select target.as_given(id)
            from source.netex_journeys
            group by all
            having count(*) > 1
        )
),

-- A hash of each namesake's stops and times.
call_hashes as (
    select
        journey_key,
        bit_xor(md5_number(concat_ws(' ', position, stop_id, arrival, '-', departure))) as calls_key
    from target.imported_calls
    semi join namesakes using (journey_key)
    group by all
),

-- A hash of each namesake's dates.
date_hashes as (
    select
        calendar_id,
        bit_xor(md5_number(date::varchar)) as dates_key
    from target.imported_dates
    semi join namesakes using (calendar_id)
    group by all
),

-- A namesake is a copy if an earlier one has the same line, calls, starts and dates.
compared_namesakes as (
    select
        row_id,
        id,
        given_id,
        row_number() over (
            partition by given_id, line_id, calls_key, starts_key, dates_key
            order by row_id
        ) > 1 as is_copy
    from namesakes
    left join call_hashes using (journey_key)
    left join date_hashes using (calendar_id)
)

select
    row_id,
    given_id as id,
    verdict[1] as fault,
    verdict[2] as detail
from judged
where verdict is not null

union all

select
    row_id,
    case
        when is_copy or row_id = min(row_id) over (partition by given_id) then given_id
        -- The reader has already given a new id to a journey of another file.
        when id != given_id and row_id = min(row_id) over (partition by id) then id
        else target.told_apart(given_id, row_id::varchar)
    end as id,
    if(is_copy, 'repeated', null) as fault,
    null as detail
from compared_namesakes
