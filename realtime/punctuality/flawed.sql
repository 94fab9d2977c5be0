-- One row per row of the log that is unmatched or contradictory, as `watch` counts them, and that was recorded on the
-- days from $first to $last by the clocks of $time_zone. It has the columns of `counted` that the filters go by.
-- Those come from its journey and call. Where it has none, they come from the line, flight and stop that it names.
-- Runs after: realtime/views.sql

with flawed_rows as (
    select
        matches.*,
        flight,
        line_ref,
        stop_ref
    from match_rows as matches
    join observations.log using (number)
    where (is_contradictory or (is_assigned and not is_matched))
        and timezone($time_zone::varchar, coalesce(received_at, observed_at))::date between $first::date and $last::date
),

planned_lines as (
    select distinct
        unnest([line_id, source_line, gtfs_route]) as line_ref,
        line_id,
        operator_id
    from observations.plan
),

named_lines as (
    select distinct on (line_ref) *
    from planned_lines
    order by all
),

planned_stops as (
    select distinct
        stop_id,
        [stop_id, source_stop, gtfs_stop, quay_id, stop_code] as names
    from observations.plan
),

stop_names as (
    select
        unnest(names) as stop_ref,
        generate_subscripts(names, 1) as preference,
        stop_id
    from planned_stops
),

named_stops as (
    select distinct on (stop_ref) *
    from stop_names
    order by all
),

-- A flight number starts with its airline's code.
airlines as (
    select
        public_code[1:2] as airline,
        min(operator_id) as operator_id
    from observations.plan
    where mode = 'air'
    group by all
)

select
    is_assigned and not is_matched as is_unmatched,
    is_contradictory,
    coalesce(journey.lineId, named_lines.line_id) as line_id,
    coalesce(journey.operatorId, named_lines.operator_id, airlines.operator_id) as operator_id,
    coalesce(named_stops.stop_id, journey.calls[position].stopId) as stop_id,
    coalesce(journey.code, flight) as public_code
from flawed_rows
left join state_rows as journey
    on journey.id = journey_id
    and journey.date = flawed_rows.date
left join named_lines using (line_ref)
left join named_stops using (stop_ref)
left join airlines on airline = flight[1:2]
