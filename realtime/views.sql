-- Matches `observations.log` to `observations.plan`, wherever those two come from.

create view observations.planned_events as
select *, 'arrival' as kind, arrives_at as planned_at from observations.plan where arrives_at is not null
union all
select *, 'departure', departs_at from observations.plan where departs_at is not null;

create view observations.matched as
-- Avinor names a flight, an airport and a time, which tell apart the ends of a round trip and the days around midnight.
-- A time that has changed since the timetable was made finds the nearest call that no exact time claims.
with flight_candidates as (
    select number, journey_id, date, position, log.kind, abs(epoch(aimed_at - planned_at)) as gap, observed_at
    from observations.log
    join observations.planned_events as planned on public_code = flight and stop_code = stop_ref and planned.kind = log.kind
    where planned_at between aimed_at - interval 3 hour and aimed_at + interval 3 hour
),

flights as (
    select distinct on (number) number, journey_id, date, position
    from flight_candidates
    qualify gap = 0 or observed_at > coalesce(max(observed_at) filter (gap = 0) over (partition by journey_id, date, position, kind), '-infinity')
    order by number, gap, journey_id
),

journeys as (
    select
        journey_id,
        date,
        min(departs_at) as starts_at,
        max(arrives_at) as ends_at,
        any_value(source_journey) as source_journey,
        any_value([line_id, source_line]) as lines,
        printf('%02d:%02d:%02d', min(start) // 3600, min(start) // 60 % 60, min(start) % 60) as start_time
    from observations.plan
    group by journey_id, date
),

-- The ways to name a journey, surest first: our id, the input's id, and its line with its start.
names as (
    select journey_id, date, starts_at, ends_at, unnest([journey_id, source_journey]) as name from journeys
    union all
    select journey_id, date, starts_at, ends_at, unnest([line || ' at ' || epoch(starts_at) for line in lines] || [line || ' at ' || start_time for line in lines])
    from journeys
),

claims as (
    select
        number,
        service_date,
        coalesce(aimed_at, actual_at, expected_at, observed_at) as around,
        unnest([1, 2, 3, 4]) as doubt,
        unnest([
            journey_ref,
            journey_ref || '-' || replace(start_time, ':', ''),
            line_ref || ' at ' || epoch(origin_at),
            if(journey_ref is null, line_ref || ' at ' || start_time, null)
        ]) as name
    from observations.log
    where flight is null
),

journey_candidates as (
    select number, journey_id, date, doubt, around, greatest(epoch(starts_at - around), epoch(around - ends_at), 0) as gap
    from claims
    join names using (name)
    where if(service_date is null or doubt = 3, gap < 12 * 3600, date = service_date)
),

-- A line and a start that fit two journeys, as in two directions, name neither.
trips as (
    select distinct on (number) number, journey_id, date, around
    from journey_candidates
    qualify doubt < 3 or count(distinct journey_id) over (partition by number, doubt, date) = 1
    order by number, doubt, gap, date
),

calls as (
    select distinct on (number) number, position
    from trips
    join observations.log using (number)
    join observations.plan using (journey_id, date)
    where coalesce(stop_ref in (stop_id, split_part(stop_id, ':', 3), quay_id, stop_code, source_stop), false)
        or (stop_sequence = if(source = 'siri' or journey_ref = journey_id, position, coalesce(source_sequence, position)) and (stop_ref is null or source = 'gtfs-rt'))
    order by
        number,
        stop_sequence is distinct from if(source = 'siri' or journey_ref = journey_id, position, coalesce(source_sequence, position)),
        abs(epoch(if(kind = 'arrival', coalesce(arrives_at, departs_at), coalesce(departs_at, arrives_at)) - around)),
        position
),

matches as (
    from flights
    union all
    select number, journey_id, date, position from trips left join calls using (number)
)

select
    log.*,
    journey_id,
    date,
    position,
    journey_id is not null and (position is not null or kind in ('journey', 'position')) as is_matched
from observations.log
left join matches using (number);

create view observations.events as
with news as (
    select
        journey_id, date, position, kind,
        arg_max(struct_pack(source, aimed_at, expected_at, delay, is_cancelled, platform), (observed_at, number)) as latest,
        arg_max(actual_at, (observed_at, number)) as actual_at,
        max(observed_at) as observed_at
    from observations.matched
    where is_matched and kind != 'position' and (kind = 'journey') = (position is null)
    group by all
),

-- A trip update replaces the last. A call that it leaves out loses its estimate, unless it is before the first that is listed.
standing as (
    select * replace (
        if(
            latest.source = 'gtfs-rt' and observed_at < updated_at
                and position >= coalesce(min(position) filter (observed_at >= updated_at) over (partition by journey_id, date), 0),
            null, latest
        ) as latest
    )
    from (select *, max(observed_at) filter (kind = 'journey') over (partition by journey_id, date) as updated_at from news)
),

known as (
    select
        planned.*,
        own.latest,
        -- The trip's own delay holds up to the first call that has an update of its own.
        if(
            count(own.latest) over (partition by planned.journey_id, planned.date order by planned.position, planned.kind) = 0,
            whole.latest.delay, own.latest.delay
        ) as delay,
        own.actual_at,
        greatest(own.observed_at, whole.observed_at) as observed_at,
        whole.latest.is_cancelled as is_journey_cancelled,
        -- Either of a leg's two rows at Avinor cancels the leg.
        bool_or(own.latest.is_cancelled and own.latest.source = 'avinor')
            over (partition by planned.journey_id, planned.date, planned.position - (planned.kind = 'arrival')::integer) as is_leg_cancelled
    from observations.planned_events as planned
    left join standing as own using (journey_id, date, position, kind)
    left join news as whole on whole.journey_id = planned.journey_id and whole.date = planned.date and whole.kind = 'journey'
)

select
    * exclude (latest, delay, is_journey_cancelled, is_leg_cancelled, arrives_at, departs_at, start, source_journey, source_line, source_stop, source_sequence),
    coalesce(latest.expected_at, planned_at + to_seconds(delay), nullif(latest.aimed_at, planned_at)) as expected_at,
    actual_at is null and coalesce(latest.is_cancelled or is_journey_cancelled or is_leg_cancelled, false) as is_cancelled,
    latest.platform
from known;

comment on view observations.matched is 'One row per row of the log, with the dated journey and call that it is about.';
comment on view observations.events is 'One row per planned arrival and departure, with the latest that is known of it.';
