-- One row per set of quays that a journey uses on some of its dates, for the journeys that quay_rules is about.
-- A journey of the timetable has the same stops on all its dates, so each set becomes a journey with its own calendar.
-- calendar_readings has the dates of each calendar, as those that are `is_meant`.
-- An assignment must be valid at the call's own date and time. So the runs of a template, which differ in `start`, may
-- have different quays on one operating day.

with by_date as materialized (
    select distinct row_id
    from target.quay_rules
    where validity_ids is not null
        or only_date is not null
),

runs as materialized (
    select
        row_id,
        start,
        shift,
        stops_row_id,
        timing_id,
        calendar_id,
        last_day
    from by_date
    join target.journey_starts using (row_id)
    join target.journey_sources using (row_id)
    join target.delivery_ends() using (calendar_id)
),

-- A null date and start stand for all the dates and runs of a journey whose rules hold on all.
run_dates as materialized (
    select
        row_id,
        start,
        date,
        last_day
    from runs
    join target.calendar_readings using (calendar_id)
    where is_meant

    union all by name

    select distinct row_id
    from target.quay_rules
    anti join by_date using (row_id)
),

stops as (
    select
        pattern_row_id as stops_row_id,
        id,
        position,
        point_position
    from source.netex_pattern_stops
    where position is not null
),

call_times as (
    select
        row_id,
        start,
        position,
        min(coalesce(departure, arrival)) as seconds
    from target.timed_calls('runs', 'stops')
    semi join target.quay_rules using (row_id, position)
    group by all
),

rule_dates as (
    select
        rules.*,
        run_dates.* exclude (row_id),
        date + to_seconds(coalesce(seconds, 0)) as called_at
    from target.quay_rules as rules
    join run_dates using (row_id)
    left join call_times
        on call_times.row_id = rules.row_id
        and call_times.position = rules.position
        and call_times.start is not distinct from run_dates.start
    where only_date is null
        or only_date = date
),

assignment_gaps as (
    from (
        select distinct
            assignment,
            unnest(validity_ids) as validity_id
        from target.quay_rules
    )
    join target.validity_gaps using (validity_id)
),

-- An assignment that ends with the delivery still holds in its last night. `has_ended` marks such a one.
holding as (
    select
        row_id,
        start,
        date,
        position,
        stop_point_id,
        stop_id,
        rank,
        precedence,
        rule_dates.assignment,
        count(last_valid_day) > 0 as has_ended
    from rule_dates
    left join assignment_gaps as gaps
        on gaps.assignment = rule_dates.assignment
        and called_at >= starts_at
        and called_at < ends_at
    group by all
    having bool_or(last_valid_day < last_day) is not true
),

-- An assignment that has ended yields to its successor. Among those for all journeys, `precedence` sees to that.
winning as (
    from holding
    qualify rank() over (
        partition by row_id, start, date, position
        order by rank, has_ended and precedence is null
    ) = 1
),

chosen as (
    select
        row_id,
        start,
        date,
        position,
        stop_point_id,
        arg_min(stop_id, (precedence, stop_id)) as chosen_id,
        count(precedence) = 0 and min(stop_id) != max(stop_id) as is_ambiguous
    from winning
    group by row_id, start, date, position, stop_point_id
),

daily as (
    select
        run_dates.row_id,
        run_dates.start,
        run_dates.date,
        list_sort(
            list({position: position, stop_point_id: stop_point_id, stop_id: chosen_id})
                filter (chosen_id != stop_point_id)
        ) as changes,
        min(stop_point_id) filter (is_ambiguous) as ambiguous_point_id
    from run_dates
    left join chosen
        on chosen.row_id = run_dates.row_id
        and chosen.start is not distinct from run_dates.start
        and chosen.date is not distinct from run_dates.date
    group by all
),

run_variants as (
    select
        row_id,
        start,
        changes,
        list_sort(list(date)) as all_dates,
        min(ambiguous_point_id) as ambiguous_point_id
    from daily
    group by row_id, start, changes
),

-- The runs that have the same quays on the same dates share a variant.
variants as (
    select
        row_id,
        changes,
        all_dates,
        list_sort(list(start) filter (start is not null)) as starts,
        min(ambiguous_point_id) as ambiguous_point_id,
        row_number() over (partition by row_id order by len(all_dates) desc, all_dates[1], min(start)) - 1 as variant,
        count(*) over (partition by row_id) > 1 as has_others
    from run_variants
    group by row_id, changes, all_dates
)

select
    row_id,
    variant,
    if(has_others, concat_ws(' ', calendar_id, row_id, variant), null) as calendar_id,
    if(has_others, all_dates, null) as dates,
    starts,
    [change.position for change in changes] as positions,
    [change.stop_point_id for change in changes] as stop_point_ids,
    [change.stop_id for change in changes] as stop_ids,
    ambiguous_point_id
from variants
join target.journey_sources using (row_id)
