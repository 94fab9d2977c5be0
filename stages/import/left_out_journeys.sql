-- One row per imported journey that cannot be in the timetable, with the first rule that it fails.

with calls as (
    select
        journey_key,
        stop_id in (select id from target.imported_stops) as has_stop,
        coalesce(arrival, departure) as arrives,
        coalesce(departure, arrival) as departs,
        lag(coalesce(departure, arrival), 1, 0) over (partition by journey_key order by position) as left_last_stop
    from target.imported_calls
),

checked as (
    select
        journey_key,
        count(*) as stops,
        bool_and(has_stop is true) as has_stops,
        bool_and(arrives is not null) as has_times,
        bool_and(left_last_stop <= arrives and arrives <= departs) as runs_forward
    from calls
    group by all
)

select
    journey_key,
    id,
    case
        when fault is not null then fault
        when (line_id in (select id from target.imported_lines)) is not true then 'unknown_line'
        when coalesce(stops, 0) < 2 then 'fewer_than_two_stops'
        when not has_stops then 'unknown_stop'
        when not has_times then 'missing_time'
        when not runs_forward then 'times_run_backwards'
        when (calendar_id in (select calendar_id from target.imported_dates)) is not true then 'no_dates'
    end as reason
from target.imported_journeys
left join checked using (journey_key)
where reason is not null
order by journey_key
