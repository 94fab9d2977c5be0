-- One row per way in which the delivery had to be interpreted, with its first example. The summary shows each message.
-- A calendar is all that decides a journey's dates: its day types, its validities and its dated journeys.
-- A validity is the set of conditions, such as ValidBetween, that one frame or object has.
-- assigned_spans has one row per DayTypeAssignment, and assigned_dates has its dates. Day bits are ValidDayBits.

-- The calendars from which OpenTripPlanner would read other dates than the publisher meant.
with differing_calendars as (
    select
        calendar_id,
        count(*) filter (is_meant) as meant_dates,
        count(*) filter (runs_for_planner) as planner_dates,
        min(date) filter (is_meant != runs_for_planner) as first_difference
    from target.calendar_readings
    group by all
    having first_difference is not null
),

-- The journeys in which no reason has been found to leave them out.
journeys as (
    select
        row_id,
        journey.id,
        calendar_id,
        lacks_day_offset,
        has_zoned_time
    from source.netex_journeys as journey
    join target.journey_sources using (row_id)
    left join target.journey_verdicts as verdicts using (row_id)
    where verdicts.fault is null
),

-- The assignments of the day types that some journey has.
used_spans as (
    from target.assigned_spans
    where day_type_id in (select unnest(day_type_ids) from target.netex_calendars)
),

-- The lines, stops and journeys that are kept. Any of them may have been given a new id.
kept_ids as (
    select id
    from target.lines

    union all

    select id
    from target.stops

    union all

    select id
    from target.imported_journeys
    where fault is null
)

select
    'planner_dates' as kind,
    concat(
        'OpenTripPlanner would read other dates from the input for ',
        target.counted(count(*), 'journey'),
        '. ',
        arg_min(
            concat(
                id,
                ' has ',
                target.counted(meant_dates, 'date'),
                ', where it would read ',
                if(planner_dates = 0, 'none', planner_dates::varchar),
                '; they first differ on ',
                first_difference
            ),
            row_id
        ),
        '. The output is written so that it reads the same dates.'
    ) as message
from journeys
join differing_calendars using (calendar_id)
having count(*) > 0

union all

select
    'short_day_bits',
    concat(
        'The day bits are shorter than their period in ',
        target.counted(count(*), 'assignment'),
        ', such as that of ',
        min(day_type_id),
        '. The rest of the period has the day type''s days of the week, or no dates if it names none.'
    )
from used_spans
where len(day_bits) <= last_date - first_date
having count(*) > 0

union all

select
    'odd_day_bits',
    concat(
        'The day bits name days that the day type does not in ',
        target.counted(count(distinct day_type_id), 'day type'),
        ', such as ',
        min(day_type_id),
        '. The day bits are followed.'
    )
from used_spans
join target.assigned_dates using (assignment)
where kind = 'bits'
    and is_available
    -- A bit gives the date, though the date does not fit the day type's properties.
    and is_named
    and not is_usual_day
having count(*) > 0

union all

select
    'past_midnight',
    concat(
        'A time after midnight lacks its day offset in ',
        target.counted(count(*), 'journey'),
        ', such as ',
        arg_min(id, row_id),
        '. It is read as the next day''s.'
    )
from journeys
where lacks_day_offset
having count(*) > 0

union all

select
    -- Of the conditions that limit anything, validity_conditions leaves out only these.
    'stamped_frames',
    'The frames are valid on none of the dates that the calendars name, so their validity is ignored.'
where exists (
    from source.netex_validities as validities
    anti join target.validity_conditions on validity_id = validities.id
    anti join (from source.netex_conditions where limits_nothing) as names on names.id = validities.condition_id
)

union all

select
    'zoned_time',
    concat(
        'A time names a zone in ',
        target.counted(count(*), 'journey'),
        ', such as ',
        arg_min(id, row_id),
        '. It is read as written, on the clock of the timetable.'
    )
from journeys
where has_zoned_time
having count(*) > 0

union all

select
    'repeated_id',
    concat(
        'Different objects share an id, and all are kept. Those of later files or other versions get a new id: ',
        format('{:,}', count(*)),
        ' of the lines, stops and journeys',
        ', such as ',
        min(id),
        '.'
    )
from kept_ids
-- as_given removes the suffix that makes a new id.
where id != target.as_given(id)
having count(*) > 0

union all

select
    'quays_by_date',
    concat(
        'The quays differ by date for ',
        target.counted(count(*), 'journey'),
        ', such as ',
        arg_min(id, row_id),
        '. Each becomes a journey for each set of quays.'
    )
from journeys
semi join (from target.quay_variants where variant > 0) using (row_id)
having count(*) > 0
