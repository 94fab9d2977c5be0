-- The working tables of the import of NeTEx. Each is filled by the file of its name in formats/netex/import/.
-- A validity is the set of conditions, such as ValidBetween, that one frame or object has.
-- A calendar is all that decides a journey's dates: its day types, its validities and its dated journeys.
-- An object is named by its source table and its id, as in 'netex_day_types ABC:DayType:1'.

-- One row per stop point and quay that journeys may call at.
create table target.stop_placings (
  stop_id varchar, -- The stop: the stop point's own id at its usual quay, and another at any other
  is_borrowed boolean, -- Whether that stop is another stop point, whose usual quay this is
  stop_point_id varchar, -- The stop point
  quay_id varchar, -- The quay
  stop_place_id varchar, -- The stop place that the assignment names
  varies_by_date boolean -- Whether the stop point has different quays on different dates, for all journeys
);

-- One row per condition of a validity, with its ends as local dates.
create table target.validity_conditions (
  validity_id varchar, -- The validity
  is_own boolean, -- Whether it is an object's, and not a frame's
  condition_id varchar, -- The condition
  is_available boolean, -- Whether it gives dates, or takes them away
  is_listed boolean, -- Whether it picks its dates by bits, day types or operating days
  first_date date, -- Null if it has no start
  last_date date, -- Null if it has no end
  starts_at timestamp, -- Its start as a local time, for the calls at a stop
  ends_at timestamp, -- The first local time after its end
  not_understood varchar -- Why its dates cannot be worked out
);

-- One row per DayTypeAssignment, as a span of dates.
create table target.assigned_spans (
  primary key (assignment),
  assignment bigint, -- Tells them apart
  day_type_id varchar, -- Its day type
  kind varchar, -- date, operating_day, bits or period; null if it names something that is not defined
  is_available boolean, -- Whether it adds dates, or takes them away
  first_date date, -- The first
  last_date date, -- The last
  written_first date, -- The first as it is written, whatever its zone
  written_last date, -- The last as it is written
  day_bits varchar, -- ValidDayBits
  valid_from date, -- The start of its validity and that of its day type
  valid_until date, -- The end of those
  validity_ids varchar[], -- Those validities
  not_understood varchar -- Why its dates cannot be worked out
);

-- One row per date of a DayTypeAssignment, before any validity is applied.
create table target.assigned_dates (
  assignment bigint, -- The assignment
  date date, -- The date
  is_meant boolean, -- Whether the assignment covers it
  is_named boolean, -- Whether it does so by a date, an operating day or a bit
  is_usual_day boolean, -- Whether it has the properties of the day type
  for_planner boolean -- True if OpenTripPlanner adds it, and false if that takes it away
);

-- One row per date that a validity picks by bits, day types or operating days.
create table target.validity_dates (
  primary key (validity_id, date),
  validity_id varchar, -- The validity
  date date, -- The date
  is_available boolean -- False if any of its conditions takes it away
);

-- One row per date that a day type adds or takes away.
create table target.day_type_readings (
  primary key (day_type_id, date),
  day_type_id varchar, -- The day type
  date date, -- The date
  is_added boolean, -- Whether it adds the date, and does not take it away
  is_named boolean, -- Whether it does so by a date, an operating day or a bit
  is_removed boolean, -- Whether it takes the date away
  only_removes boolean, -- Whether the day type adds no date at all
  runs_for_planner boolean -- Whether OpenTripPlanner has the date
);

-- One row per NeTEx journey, with what it takes from its pattern, route and line.
create table target.journey_sources (
  primary key (row_id),
  row_id integer, -- The journey
  pattern_row_id integer, -- The pattern that it names
  stops_row_id integer, -- The pattern that has its stops: that one, or its calls
  route_id varchar, -- Its route
  line_id varchar, -- Its line
  pattern_name varchar, -- The name of its pattern or route
  direction varchar, -- Its direction
  destination_id varchar, -- Its sign, until a stop names another
  validity_ids varchar[], -- The validities that limit it
  calendar_id varchar, -- The same for all journeys that must have the same dates
  timing_id varchar, -- If it has no passing times, the same for all with the same run and wait times
  replaced_in date[][], -- The first and last dates on which higher versions take over
  is_replaced boolean -- Whether one always does
);

-- One row per calendar of NeTEx journeys.
create table target.netex_calendars (
  primary key (calendar_id),
  calendar_id varchar, -- The calendar
  journey_id varchar, -- One journey that has it
  day_type_ids varchar[], -- Its day types
  validity_ids varchar[], -- The validities that limit it
  replaced_in date[][], -- The first and last dates on which higher versions take over
  fault varchar, -- calendar_not_understood, if its dates cannot be worked out
  detail varchar -- What exactly
);

-- One row per calendar and day type that has no assignment, where a validity gives its dates instead.
create table target.unassigned_spans (
  primary key (key),
  key varchar, -- Tells them apart
  calendar_id varchar, -- The calendar
  day_type_id varchar, -- The day type; null if the journeys name none
  validity_ids varchar[], -- The validities of both
  first_date date, -- Their start
  last_date date, -- Their end
  not_understood varchar -- Why its dates cannot be worked out
);

-- One row per date that a calendar runs on, as its publisher meant or as OpenTripPlanner reads it.
create table target.calendar_readings (
  primary key (calendar_id, date),
  calendar_id varchar, -- The calendar
  date date, -- The date
  is_meant boolean, -- Whether it runs
  runs_for_planner boolean -- Whether OpenTripPlanner has the date
);

-- One row per departure of a NeTEx journey: one, or as many as its headways give.
create table target.journey_starts (
  row_id integer, -- The journey
  start integer, -- When a run of a template leaves
  shift integer -- The seconds to add to its passing times, or its run and wait times
);

-- One row per span of time in which a validity of a stop or a stop assignment does not hold.
create table target.validity_gaps (
  validity_id varchar, -- The validity
  starts_at timestamp, -- The local time at which the span starts
  ends_at timestamp, -- The first local time after it
  last_valid_day date -- The last whole valid day before it; in the year 1 if none is, or a condition takes it away
);

-- One row per stop point, quay or stop place, and span of time in which it is deleted, inactive or not valid.
create table target.stop_closures (
  object varchar, -- 'stop point ' or 'place ', and its id
  starts_at timestamp, -- The local time at which the span starts
  ends_at timestamp, -- The first local time after it
  last_valid_day date, -- As in validity_gaps
  why varchar -- The cause; null if it is only outside its validity
);

-- One row per call of a NeTEx journey and statement about its quay, other than the usual assignment.
create table target.quay_rules (
  row_id integer, -- The journey
  position integer, -- The call
  stop_point_id varchar, -- Its stop point
  stop_id varchar, -- The stop in stop_placings that it is then at
  rank integer, -- The lowest that holds on a date wins
  assignment bigint, -- Tells the assignments apart; null for a call's own quay
  validity_ids varchar[], -- The validities that limit it
  only_date date, -- The date, if it is for a dated journey
  precedence bigint -- Decides between assignments that are for all journeys; null for any other
);

-- One row per set of quays that a NeTEx journey uses on some of its dates, if any rule is about its quays.
create table target.quay_variants (
  primary key (row_id, variant),
  row_id integer, -- The journey
  variant integer, -- From 0, for the set that has the most dates
  calendar_id varchar, -- A calendar of its own; null if the journey has only this variant
  dates date[], -- The dates of that calendar
  starts integer[], -- The runs of a template that have these quays on those dates; null for all
  positions integer[], -- The calls that are not at their usual quays
  stop_point_ids varchar[], -- Their stop points
  stop_ids varchar[], -- The stops in stop_placings that they are at instead
  ambiguous_point_id varchar -- A stop point for which the journey has several quays
);

-- One row per stop of the journeys that give run and wait times.
create table target.run_timings (
  primary key (timing_id, position),
  timing_id varchar, -- As in journey_sources
  position integer, -- The stop
  arrival integer, -- Seconds after the first departure; null if a run time is missing
  departure integer -- The same
);

-- One row per object whose bearing on dates, times or stops is in doubt, and cause of that.
create table target.doubted_objects (
  object varchar, -- The object
  reason varchar, -- The reason to leave out the journeys that depend on it
  detail varchar -- The reference or element
);

-- One row per run of a NeTEx journey: one, or as many as its headways and its sets of quays give.
create table target.journey_runs (
  primary key (journey_key),
  journey_key bigint, -- The run
  row_id integer, -- The journey
  start integer, -- When a run of a template leaves
  variant integer, -- Its set of quays in quay_variants, if it has one
  shift integer -- The seconds to add to its passing times, or its run and wait times
);

-- One row per NeTEx journey whose dates, times or stops depend on something that is not defined, or not read.
create table target.journey_doubts (
  primary key (row_id),
  row_id integer, -- The journey
  reason varchar, -- The reason to leave it out, as named in stages/import/reasons.ts
  detail varchar -- The reference or element
);

-- One row per NeTEx journey that cannot be used, or that is not the only one with its id.
create table target.journey_verdicts (
  primary key (row_id),
  row_id integer, -- The journey
  id varchar, -- The id that it goes by
  fault varchar, -- The reason to leave it out, as named in stages/import/reasons.ts; null if it is kept
  detail varchar -- What exactly is wrong
);

-- One row per NeTEx journey and block that it is in.
create table target.journey_blocks (
  row_id integer, -- The journey
  block_id varchar, -- The block
  block_code varchar, -- Its PrivateCode
  is_kept boolean -- Whether it is the first block that holds on all the journey's dates
);

-- One row per line, pattern, call or journey that has notices.
create table target.noticed_objects (
  kind varchar, -- line, pattern, pattern_stop, journey or passing_time
  object_id varchar, -- The id of the line, or the row_id of the pattern or journey
  position integer, -- That of the stop or passing time
  notice_ids varchar[] -- Its notices
);

-- Whether a ServiceAlteration says that a journey does not run.
create macro target.is_called_off(alteration) as coalesce(alteration, '') in ('cancellation', 'replaced');

-- The id that the input gave an object, without any suffix that we have added. One that it came with is part of the id.
create macro target.as_given(any_id) as
    if(any_id in (select given_id from source.netex_suffixed_ids), any_id, without_id_suffix(any_id));

-- The names by which journey_doubts knows the objects with these ids in a source table.
create macro target.objects(table_name, ids) as [table_name || ' ' || each_id for each_id in ids];

-- The name by which journey_doubts knows the run and wait times of a journey, a pattern or a TimeDemandType.
create macro target.duration_owner(journey_row, pattern_row, demand_type) as
    coalesce('run_times ' || coalesce(journey_row, pattern_row), 'netex_demand_types ' || demand_type);

-- The date on which the delivery was published, if it says.
create macro target.published_on() as (select max(try_cast(published_at[1:10] as date)) from source.netex_files);

-- Whether a stop place is one that our own NeTEx writer made up, for a stop that had no station.
create macro target.is_stand_in_place(id) as contains(id, ':StopPlace:at-');

-- The date of an instant in a time zone. Without both of those, it is the date as the input wrote it.
create macro target.local_date(written, instant, zone) as
    coalesce(case when zone != '' then timezone(zone, instant)::date end, written);

-- The local time, in whole minutes, of a text such as 2026-02-04T03:59:59Z. Without two zones, it is as it is written.
create macro target.local_minute(written, zone) as
    date_trunc('minute', coalesce(
        case
            when zone != '' and regexp_matches(written, '(Z|[+-]\d\d:\d\d)$')
                then timezone(zone, try_cast(written as timestamptz))
        end,
        try_cast(written[1:16] || ':00' as timestamp)
    ));

-- Whether a date is in any of a list of spans, each of which is a list of its first and last dates.
create macro target.is_within(date, spans) as
    coalesce(len([span for span in spans if date between span[1] and span[2]]) > 0, false);

-- The earliest and latest dates on which things can be valid. `things` names a query with the columns `key` and
-- `validity_ids`, and the result has one row per key. A null date means that there is no limit.
-- One condition of a validity is enough, so its span covers them all. All of a thing's validities must hold, so the
-- thing's span is what they have in common.
create macro target.valid_spans(things) as table
with spans as (
    select
        validity_id,
        if(bool_or(is_available and first_date is null), null, min(first_date) filter (is_available)) as first_date,
        if(bool_or(is_available and last_date is null), null, max(last_date) filter (is_available)) as last_date,
        bool_or(is_own and is_available) as is_own,
        min(not_understood) as not_understood
    from target.validity_conditions
    group by all
)

select
    key,
    max(first_date) as valid_from,
    min(last_date) as valid_until,
    bool_or(is_own) as has_own_validity,
    min(not_understood) as not_understood
from (
    select
        key,
        unnest(validity_ids) as validity_id
    from query_table(things)
)
join spans using (validity_id)
group by all;

-- The `last_day` of the delivery for the journeys of each calendar: the last on which all their frames hold.
-- If those have no end, it is the last day that any frame holds, or that any journey runs.
create macro target.delivery_ends() as table
with frame_validities as (
    select distinct
        validity_id as key,
        [validity_id] as validity_ids
    from target.validity_conditions
    where not is_own
),

frame_ends as materialized (
    from target.valid_spans('frame_validities')
),

calendar_ends as (
    select
        calendar_id,
        min(valid_until) as valid_until
    from (
        select
            calendar_id,
            unnest(validity_ids) as key
        from target.netex_calendars
    )
    join frame_ends using (key)
    group by all
)

select
    calendar_id,
    coalesce(
        valid_until,
        greatest(
            (select max(valid_until) from frame_ends),
            (select max(date) from target.calendar_readings where is_meant)
        )
    ) as last_day
from target.netex_calendars
left join calendar_ends using (calendar_id);

-- The calls of some runs: each time, with the stop of the pattern that it is for.
-- `asked_runs` names a query with the columns `row_id`, `shift`, `stops_row_id` and `timing_id`, and `asked_stops` one
-- with `stops_row_id`, `id`, `position` and `point_position`. The result has all the columns of both.
-- A time finds its stop by a stop_key, which has one of three forms:
--   the stop's id, if the time names it and the pattern's stops all have different ids;
--   '#3' for the third stop;
--   '@3' for the third point, where timing points are counted too.
create macro target.timed_calls(asked_runs, asked_stops) as table
with keyed_stops as (
    select
        *,
        unnest([id, '#' || position, '@' || point_position]) as stop_key
    from query_table(asked_stops)
),

patterns_with_repeated_ids as (
    select stops_row_id from query_table(asked_stops) group by all having count(distinct id) < count(*)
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

keyed_runs as materialized (
    select
        *,
        stops_row_id in (from patterns_with_repeated_ids) as is_by_position,
        if(row_id in (from timed_at_all_points), '@', '#') as key_prefix
    from query_table(asked_runs)
),

times as (
    -- The times that the input gives.
    select
        keyed_runs.*,
        position as time_position,
        source_sequence,
        arrival + shift as arrival,
        departure + shift as departure,
        if(is_by_position or pattern_stop_id is null, concat(key_prefix, position), pattern_stop_id) as stop_key
    from source.netex_passing_times
    join keyed_runs on row_id = journey_row_id

    union all by name

    -- The times that were added up from run times and wait times, for the journeys that have no passing times.
    select
        keyed_runs.*,
        arrival + shift as arrival,
        departure + shift as departure,
        concat('#', position) as stop_key
    from target.run_timings
    join keyed_runs using (timing_id)
)

from times
join keyed_stops using (stops_row_id, stop_key);

-- The dates on which things are not valid. `asked` names a query with the columns `key`, `validity_id` and `date`.
-- The result has each key and date for which one of those validities does not hold.
-- A validity holds on a date if some condition gives the date, and none takes it away.
create macro target.ruled_out(asked) as table
with pairs as (
    select distinct
        validity_id,
        date
    from query_table(asked)
),

verdicts as (
    -- What the conditions that pick single dates say.
    select
        validity_id,
        date,
        is_available
    from pairs
    join target.validity_dates using (validity_id, date)

    union all

    -- What the conditions that are plain spans say.
    select
        validity_id,
        date,
        is_available
    from pairs
    join (from target.validity_conditions where not is_listed) using (validity_id)
    where date between coalesce(first_date, date) and coalesce(last_date, date)

    union all

    -- A validity that only takes dates away gives all the others.
    select
        validity_id,
        date,
        true
    from pairs
    anti join (from target.validity_conditions where is_available) using (validity_id)
),

holding as (
    select
        validity_id,
        date
    from verdicts
    group by all
    having bool_and(is_available)
)

select distinct
    key,
    date
from query_table(asked)
anti join holding using (validity_id, date);

-- Whether dates have the properties of their day types. `asked` names a query with the columns `day_type_id` and
-- `date`, and the result has one row for each such pair.
-- A date must fit one of the properties that name days of the week, and one of the others, as in "Monday or Friday, in
-- June or July". is_weekday tells whether the date is on one of the day type's days of the week.
create macro target.usual_days(asked) as table
with asked_dates as (
    select distinct
        day_type_id,
        date
    from query_table(asked)
),

-- One row per date and PropertyOfDay. The "part of the year" is its weeks of the month, its month and its day.
judged as (
    select
        day_type_id,
        date,
        coalesce(len(days_of_week), 0) > 0 as names_days,
        list_has_any(
            days_of_week,
            ['Everyday', dayname(date), if(isodow(date) < 6, 'Weekdays', 'Weekend')]
        ) as is_weekday,
        coalesce(len(weeks_of_month), 0) > 0 or month is not null or day_of_month is not null as names_part_of_year,
        (
            coalesce(len(weeks_of_month), 0) = 0
            or list_has_any(weeks_of_month, ['EveryWeek', ((day(date) + 6) // 7)::varchar])
        )
            and coalesce(month = month(date), true)
            and coalesce(day_of_month = day(date), true) as fits_part_of_year
    from asked_dates
    left join source.netex_day_types on id = day_type_id
)

select
    day_type_id,
    date,
    bool_or(names_days) as names_days,
    coalesce(bool_or(is_weekday), false) as is_weekday,
    coalesce(bool_or(is_weekday and fits_part_of_year) filter (names_days), true)
        and coalesce(bool_or(fits_part_of_year) filter (names_part_of_year and not names_days), true) as is_usual_day
from judged
group by all;
