-- One row: when a source first and last answered on the days from $first to $last, and how often, by the clocks of
-- $time_zone. `answers` has the instants at which a source answered.
-- Nullable: from, to
-- Runs after: realtime/punctuality/answers.sql

with local_answers as (
    select timezone($time_zone::varchar, answered_at) as local_time
    from answers
)

select
    strftime(min(local_time), '%Y-%m-%d %H:%M') as "from",
    strftime(max(local_time), '%Y-%m-%d %H:%M') as "to",
    $time_zone::varchar as timeZone,
    count(*) as answers
from local_answers
where local_time::date between $first::date and $last::date
