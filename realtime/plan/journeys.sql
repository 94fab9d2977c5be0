-- One row per dated journey in `chosen`, with its calls as a list and with the field names of a LiveJourney. `chosen`
-- is some rows of the plan, which is real time's copy of the timetable and has a row for each call.
-- A plan file of format 1 lacks the `gtfs_` columns, so they are then taken from the input's ids.
-- `times` and `cancelled` are pairs: first for the arrival, then for the departure.
-- Nullable: live_call, lineCode, gtfsStart, recordedAt, times[]
-- Runs after: observations.plan as chosen

with calls as (
    select
        *,
        {
            position: position,
            stopId: stop_id,
            quayId: quay_id,
            code: stop_code,
            name: stop_name,
            platformCode: platform_code,
            sourceStop: source_stop,
            gtfsStop: coalesce(gtfs_stop, source_stop, split_part(stop_id, ':', -1)),
            sourceSequence: coalesce(source_sequence, position),
            gtfsSequence: coalesce(gtfs_sequence, source_sequence, position),
            sign: sign,
            onward: null::varchar[],
            canBoard: can_board is not false,
            times: [epoch_ms(arrives_at), epoch_ms(departs_at)]::bigint[2],
            cancelled: [is_arrival_cancelled is true, is_departure_cancelled is true]::boolean[2]
        } as call
    from chosen
)

select
    journey_id as id,
    date,
    public_code as code,
    time_zone as timeZone,
    line_id as lineId,
    line_name as lineName,
    line_code as lineCode,
    operator_id as operatorId,
    operator_name as operator,
    mode,
    coalesce(gtfs_route, source_line, line_id) as gtfsRoute,
    coalesce(gtfs_trip, source_journey, journey_id) as gtfsTrip,
    if(gtfs_has_start, start, null) as gtfsStart,
    (is_headway and gtfs_has_start) is true as isHeadway,
    epoch_ms(max(cancelled_at)) as recordedAt,
    list_sort(list(call)) as calls
from calls
group by all
order by date, id
