-- One row per transfer, with its two ends: `feeder` is where travellers get off, and `onward` where they get on.
-- It is written with one line: that of a journey that it names, else a line that it names, else one that calls where
-- it leads. Its form is an `interchange` between two journeys, a `connection` between two places that only takes some
-- time, or else a `rule`.
-- line_stops has each line's stops, and line_journeys has each journey with its line.
-- Runs after: timetable/views.sql

with named_ends as not materialized (
    select
        id,
        unnest(
            [
                {
                    side: 'from',
                    quay_id: from_quay_id,
                    stop_place_id: from_stop_place_id,
                    line_id: from_line_id,
                    journey_id: from_journey_id
                },
                {
                    side: 'to',
                    quay_id: to_quay_id,
                    stop_place_id: to_stop_place_id,
                    line_id: to_line_id,
                    journey_id: to_journey_id
                }
            ],
            recursive := true
        )
    from transfers
),

-- A pattern may call twice at a quay. Travellers then get off at the last of those stops, and on at the first.
calls as (
    select
        pattern_id,
        quay_id,
        arg_max(stop_id, position) as last_stop_id,
        arg_min(stop_id, position) as first_stop_id
    from pattern_stops
    join stops on id = stop_id
    group by all
),

-- Each quay and stop place, with its first stop and the first line that calls there.
places as (
    select
        place_id,
        min(id) as stop_id,
        min(line_id) as calling_line_id
    from (
        select
            id,
            unnest([quay_id, stop_place_id]) as place_id
        from stops
    )
    left join line_stops on stop_id = id
    group by all
),

ends as materialized (
    select
        named.id,
        side,
        calling_line_id,
        {
            -- An end at a quay has a stop there: that of its journey, if it names one.
            stop_id: if(
                named.quay_id is null,
                null,
                coalesce(if(side = 'from', last_stop_id, first_stop_id), places.stop_id)
            ),
            stop_place_id: stop_place_id,
            named_line_id: named.line_id,
            journey_id: journey_id,
            journey_line_id: journey.line_id
        } as details
    from named_ends as named
    left join line_journeys as journey on journey.id = journey_id
    left join calls
        on calls.pattern_id = journey.pattern_id
        and calls.quay_id = named.quay_id
    join places on place_id = coalesce(named.quay_id, stop_place_id)
)

select
    transfers.* exclude (
        from_quay_id,
        from_stop_place_id,
        from_line_id,
        from_journey_id,
        to_quay_id,
        to_stop_place_id,
        to_line_id,
        to_journey_id
    ),
    from_end.details as feeder,
    to_end.details as onward,
    coalesce(
        to_end.details.journey_line_id,
        from_end.details.journey_line_id,
        to_end.details.named_line_id,
        from_end.details.named_line_id,
        to_end.calling_line_id
    ) as line_id,
    case
        when from_journey_id is not null and to_journey_id is not null then 'interchange'
        when coalesce(from_journey_id, to_journey_id, from_line_id, to_line_id) is null
            and coalesce(longest_wait, priority) is null
            and is_guaranteed is not true
            and kind in ('recommended', 'minimum_time')
            then 'connection'
        else 'rule'
    end as form
from transfers
join (from ends where side = 'from') as from_end using (id)
join (from ends where side = 'to') as to_end using (id)
