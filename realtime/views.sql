-- The views that users query as `observations.*`. They read the tables of schemas/observations.sql and
-- schemas/live-state.sql, which views.ts has made as views over the Parquet files.
-- `log` has what the sources said, and `match_rows` the journey and call that each of its rows was about. `plan` has
-- the timetable's calls, `state_rows` the journeys of which something is known, and `flight_rows` the flights on
-- VATSIM. The comments at the end say what each view holds.
-- Runs after: realtime/inference/trail_views.sql

-- A view can have no parameter, so this holds it: how many milliseconds an event must be retimed by to count as moved.
create table retiming as select $moved_by::bigint as moved_by;

create view observations.matched as
select
    log.*,
    journey_id,
    date,
    position,
    is_matched is true as is_matched,
    is_contradictory is true as is_contradictory
from memory.observations.log
left join (select * exclude (kind, day) from memory.main.match_rows) using (number);

create view stated_events as
with calls as (
    -- An extra journey that was taken back before it ran was never planned.
    select
        * exclude (calls),
        unnest(calls) as call
    from memory.main.state_rows
    where isListed
        or not isExtra
        or not list_bool_and([coalesce(each.departure, each.arrival).isCancelled for each in calls])
),

-- The events of the journeys that the state has.
known as (
    select
        *,
        unnest(['arrival', 'departure']) as kind,
        unnest([call.arrival, call.departure]) as event
    from calls
),

-- The events of the planned journeys of which nothing is known.
untouched as (
    select
        *,
        unnest(['arrival', 'departure']) as kind,
        unnest([arrives_at, departs_at]) as aimed_at,
        unnest([is_arrival_cancelled, is_departure_cancelled]) as is_off
    from memory.observations.plan
    anti join (
        select
            id as journey_id,
            date
        from memory.main.state_rows
    ) using (journey_id, date)
)

select
    id as journey_id,
    date,
    call.position,
    timeZone as time_zone,
    code as public_code,
    mode,
    lineId as line_id,
    lineName as line_name,
    operatorId as operator_id,
    operator as operator_name,
    call.stopId as stop_id,
    call.code as stop_code,
    call.name as stop_name,
    call.quayId as quay_id,
    kind,
    make_timestamptz(
        1000 * if(abs(event.scheduled - event.aimed) > moved_by, event.scheduled, event.aimed)
    ) as planned_at,
    make_timestamptz(1000 * event.actual) as actual_at,
    make_timestamptz(1000 * event.observedAt) as observed_at,
    make_timestamptz(1000 * event.expected) as expected_at,
    event.isCancelled as is_cancelled,
    event.platform,
    lineCode as line_code,
    source,
    event.isPassed as is_passed,
    event.isContradictory as is_contradictory,
    isExtra or call.isAdded is true as is_extra,
    isAbroad as is_abroad,
    hasSchedule and call.isAdded is not true as has_schedule,
    if(call.isAdded, null, coalesce(call.plannedPosition, call.position)) as planned_position,
    call.assignedStop.stopId as assigned_stop_id,
    if(kind = 'arrival', call.alighting, call.boarding) as access
from known, memory.main.retiming
where event is not null

union all by name

select
    journey_id,
    date,
    position,
    time_zone,
    public_code,
    mode,
    line_id,
    line_name,
    operator_id,
    operator_name,
    stop_id,
    stop_code,
    stop_name,
    quay_id,
    kind,
    aimed_at as planned_at,
    is_off is true as is_cancelled,
    line_code,
    false as is_passed,
    false as is_contradictory,
    false as is_extra,
    false as is_abroad,
    true as has_schedule,
    position as planned_position
from untouched
where aimed_at is not null;

-- What a source says outranks what is inferred from positions.
create view observations.events as
select
    stated.*,
    if(actual_at is null and not is_cancelled, inferred_at, null) as inferred_at,
    if(actual_at is null and not is_cancelled, uncertainty, null) as uncertainty
from memory.main.stated_events as stated
left join memory.main.inferred_events
    on inferred_journey = journey_id
    and inferred_date = date
    and inferred_position = planned_position
    and inferred_kind = kind;

create view observations.flights as
select
    id,
    date,
    callsign,
    nullif(route[1], '') as departure,
    nullif(route[2], '') as arrival,
    flightPlan ->> 'aircraft_short' as aircraft,
    flightPlan as flight_plan,
    make_timestamptz(1000 * firstAt) as first_at,
    make_timestamptz(1000 * lastAt) as last_at,
    firstNumber as first_number,
    lastNumber as last_number
from memory.main.flight_rows;

create view observations.tracks as
select
    journey_id as flight_id,
    number,
    observed_at,
    latitude,
    longitude,
    altitude,
    speed,
    heading,
    day
from memory.observations.matched
where source = 'vatsim'
    and kind = 'position'
    and latitude is not null;

-- A gap is longer than 7.5 minutes, and than 2.5 times the usual time between polls.
-- That time is taken from the polls themselves, since a replay does not say it.
create view observations.gaps as
with answered as (
    select distinct polled_at
    from memory.observations.polls
    where outcome in ('ok', 'partial')
),

steps as (
    select
        lag(polled_at) over (order by polled_at) as from_time,
        polled_at as to_time,
        epoch(to_time - from_time) as seconds
    from answered
)

select
    from_time,
    to_time,
    round(seconds / 60) as minutes
from steps
where seconds > greatest(450, 2.5 * (select median(seconds) from steps));

comment on view observations.matched is
    'One row per row of the log, with the dated journey and call that it was found to be about.';
comment on view observations.events is
    'One row per arrival and departure, planned or extra, with all that is known of it.';
comment on view observations.flights is 'One row per flight on VATSIM.';
comment on view observations.tracks is 'One row per position of such a flight.';
comment on view observations.gaps is 'One row per stretch of time in which no poll was answered.';
