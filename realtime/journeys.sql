-- One row per dated journey as it stands: all that a source has reported on, or, with $stop, all that call there from $first to $last.

with wanted as (
    select distinct journey_id, date
    from state
    where if($stop::varchar is null, observed_at is not null, stop_id = $stop)
        and epoch_ms(greatest(planned_at, expected_at, actual_at)) >= $first - 86400000 * ($stop is null)::integer
        and epoch_ms(planned_at) <= $last
),

events as (
    select *, {
        aimed: epoch_ms(planned_at),
        expected: epoch_ms(expected_at),
        actual: epoch_ms(actual_at),
        isCancelled: is_cancelled,
        platform: platform
    } as event
    from state
    semi join wanted using (journey_id, date)
),

calls as (
    select
        journey_id, date, public_code, line_id, line_name, operator_id, operator_name, mode, position,
        max(observed_at) as observed_at,
        min(planned_at) as planned_at,
        {
            position: position,
            stopId: any_value(stop_id),
            quayId: any_value(quay_id),
            code: any_value(stop_code),
            name: any_value(stop_name),
            arrival: first(event) filter (kind = 'arrival'),
            departure: first(event) filter (kind = 'departure')
        } as call
    from events
    group by journey_id, date, public_code, line_id, line_name, operator_id, operator_name, mode, position
)

select
    journey_id as id,
    date,
    public_code as code,
    line_id as lineId,
    line_name as lineName,
    operator_id as operatorId,
    operator_name as operator,
    mode,
    epoch_ms(max(observed_at)) as recordedAt,
    list(call order by position) as calls
from calls
group by journey_id, date, public_code, line_id, line_name, operator_id, operator_name, mode
order by min(planned_at), id
