-- One row per transfer, with a stop for each end that is a quay, and the line that it is written with:
-- that of a journey that it names, or else a line that it names, or else one that calls where it leads.

with named as not materialized (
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
            stop_id: if(
                named.quay_id is null,
                null,
                coalesce(if(side = 'from', last_stop_id, first_stop_id), places.stop_id)
            ),
            quay_id: named.quay_id,
            stop_place_id: stop_place_id,
            line_id: named.line_id,
            journey_id: journey_id,
            journey_line_id: journey.line_id
        } as details
    from named
    left join line_journeys as journey on journey.id = journey_id
    left join calls
        on calls.pattern_id = journey.pattern_id
        and calls.quay_id = named.quay_id
    join places on place_id = coalesce(named.quay_id, stop_place_id)
)

select
    id,
    coalesce(
        b.details.journey_line_id,
        a.details.journey_line_id,
        b.details.line_id,
        a.details.line_id,
        b.calling_line_id
    ) as line_id,
    a.details as feeder,
    b.details as onward,
    case
        when from_journey_id is not null and to_journey_id is not null then 'interchange'
        when coalesce(
            from_journey_id,
            to_journey_id,
            from_line_id,
            to_line_id,
            longest_wait::varchar,
            priority::varchar
        ) is null
            and is_guaranteed is not true
            and kind in ('recommended', 'minimum_time')
            then 'connection'
        else 'rule'
    end as form,
    kind,
    is_guaranteed,
    minimum_seconds,
    longest_wait,
    priority
from transfers
join (from ends where side = 'from') as a using (id)
join (from ends where side = 'to') as b using (id)
