-- The view of the planned journeys that no source ever named, though one was answering from their start to their end.
-- It has rows only if vehicles' positions are recorded, since a feed of delays may leave out a trip that is on time.
-- `match_rows` has the journey that each row of the log was about.
-- Runs after: realtime/views.sql

create view observations.unseen as
with named as (
    select
        journey_id,
        date,
        bool_or(kind = 'position') as has_position
    from memory.main.match_rows
    group by all
),

journeys as (
    select
        journey_id,
        date,
        any_value(source_journey) as source_journey,
        any_value(line_id) as line_id,
        any_value(coalesce(line_code, line_name)) as line,
        any_value(stop_name) filter (position = 1) as first_stop,
        any_value(time_zone) as time_zone,
        min(departs_at) as starts_at,
        max(arrives_at) as ends_at
    from memory.observations.plan
    -- A timetable that has only headways plans no journey at a given time.
    where is_headway is not true
    group by all
),

followed_lines as (
    select distinct line_id
    from journeys
    semi join (from named where has_position) using (journey_id, date)
),

never_named as (
    from journeys
    anti join named using (journey_id, date)
    anti join (
        select
            id as journey_id,
            date
        from memory.main.state_rows
    ) using (journey_id, date)
    where exists (from followed_lines)
),

-- In a partial poll, the source that failed may be the one that has the journey.
answered as (
    select polled_at
    from memory.observations.polls
    where outcome = 'ok'
)

select
    never_named.*,
    line_id in (from followed_lines) as is_line_seen
from never_named
asof join answered on polled_at >= starts_at
asof left join memory.observations.gaps on ends_at > from_time
where polled_at <= ends_at
    and starts_at >= (select min(polled_at) from answered)
    and ends_at <= (select max(polled_at) from answered)
    and coalesce(to_time <= starts_at, true);

comment on view observations.unseen is
    'One row per planned journey that no source named, though polls were answered from its start to its end.';
