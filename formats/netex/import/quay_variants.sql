-- One row per set of quays that a journey uses on some of its dates, for the journeys that quay_rules is about.
-- A journey of the timetable has the same stops on all its dates, so each set becomes a journey with its own calendar.
-- calendar_readings has the dates of each calendar, as those that are `is_meant`.

with by_date as (
    select distinct row_id
    from target.quay_rules
    where validity_ids is not null
        or only_date is not null
),

-- A null stands for all the dates of a journey whose rules hold on all.
journey_dates as materialized (
    select
        row_id,
        date
    from by_date
    join target.journey_sources using (row_id)
    join target.calendar_readings using (calendar_id)
    where is_meant

    union all

    select distinct
        row_id,
        null
    from target.quay_rules
    anti join by_date using (row_id)
),

rule_dates as not materialized (
    from target.quay_rules
    join journey_dates using (row_id)
    where only_date is null
        or only_date = date
),

-- target.ruled_out takes these rows, and gives each key and date on which some validity does not hold.
dates_to_check as (
    select distinct
        assignment as key,
        unnest(validity_ids) as validity_id,
        date
    from rule_dates
),

winning as (
    from rule_dates
    anti join target.ruled_out('dates_to_check') as outside
        on key = assignment
        and outside.date = rule_dates.date
    qualify rank = min(rank) over (partition by row_id, rule_dates.date, position)
),

chosen as (
    select
        row_id,
        date,
        position,
        stop_point_id,
        arg_min(stop_id, (precedence, stop_id)) as chosen_id,
        count(precedence) = 0 and min(stop_id) != max(stop_id) as is_ambiguous
    from winning
    group by row_id, date, position, stop_point_id
),

daily as (
    select
        journey_dates.row_id,
        journey_dates.date,
        list_sort(
            list({position: position, stop_point_id: stop_point_id, stop_id: chosen_id})
                filter (chosen_id != stop_point_id)
        ) as changes,
        min(stop_point_id) filter (is_ambiguous) as ambiguous_point_id
    from journey_dates
    left join chosen
        on chosen.row_id = journey_dates.row_id
        and chosen.date is not distinct from journey_dates.date
    group by all
),

variants as (
    select
        row_id,
        changes,
        list(date) as all_dates,
        min(ambiguous_point_id) as ambiguous_point_id,
        row_number() over (partition by row_id order by count(*) desc, min(date)) - 1 as variant,
        count(*) over (partition by row_id) > 1 as has_others
    from daily
    group by row_id, changes
)

select
    row_id,
    variant,
    if(has_others, concat_ws(' ', calendar_id, row_id, variant), null) as calendar_id,
    if(has_others, list_sort(all_dates), null) as dates,
    [change.position for change in changes] as positions,
    [change.stop_point_id for change in changes] as stop_point_ids,
    [change.stop_id for change in changes] as stop_ids,
    ambiguous_point_id
from variants
join target.journey_sources using (row_id)
