-- One row per dated journey in `plan` and name that a source may have for it. A name is one of its ids, or its line
-- with its start, as in "31 at 07:00:00". SIRI gives that start as an instant, which is written in milliseconds.
-- `template` is the GTFS trip whose frequencies the journey is one run of.
-- `plan` is real time's copy of the timetable, with a row for each call.
-- Runs after: observations.plan as plan

with journeys as (
    select
        *,
        printf('%02d:%02d:%02d', start // 3600, start // 60 % 60, start % 60) as start_time
    from (from plan where position = 1)
    join (
        select
            journey_id,
            date,
            max(arrives_at) as ends_at
        from plan
        group by all
    ) using (journey_id, date)
)

select
    unnest(list_distinct(
        [journey_id, source_journey, dated_id, template_trip, gtfs_trip]
        || [line || ' at ' || start_time for line in [line_id, source_line, gtfs_route]]
        || [line || ' at ' || epoch_ms(departs_at) for line in [line_id, source_line]]
    )) as name,
    journey_id as id,
    date,
    epoch_ms(departs_at) as startsAt,
    epoch_ms(ends_at) as endsAt,
    start_time as startTime,
    case direction
        when 'outbound' then 0
        when 'inbound' then 1
    end as direction,
    template_trip as template,
    is_headway is true as isHeadway
from journeys
