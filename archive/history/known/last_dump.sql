-- One row, or none: the last dump that was made by the end of $date, with the dates that it and those before it cover.
-- Dates are on the clocks of $time_zone.
-- `position` is a dump's place in time, from 1. `settings` is JSON: those that its timetable was made with.
-- Nullable: settings
-- Runs after: archive/history/history_dumps.sql

select
    dump,
    position,
    strftime(dump_time, '%xT%XZ') as time,
    settings,
    coalesce(bool_or(is_synthetic) over (), false) as is_synthetic,
    timezone($time_zone::varchar, coalesce(min(first_departure) over (), dump_time))::date as first_date,
    timezone($time_zone::varchar, coalesce(max(last_departure) over (), dump_time))::date as last_date
from history_dumps
where timezone($time_zone::varchar, dump_time)::date <= $date::date
order by position desc
limit 1
