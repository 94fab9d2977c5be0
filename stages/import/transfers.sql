-- One row per transfer that has both its ends in the timetable. Where the input has several transfers between the same
-- two ends, they become one, with the strictest of their terms.
-- transfer_ends has the ends: `side` is 'from' where one gets off, and 'to' where one gets on. `position` is the
-- transfer's number in imported_transfers, which has its terms.
-- Where an end is a series of runs, run_changes says which of them are paired. Otherwise all are.

with of_series as materialized (
    select position
    from target.transfer_ends
    group by all
    having bool_or(is_run) and bool_and(journey_id is not null)
),

-- A journey from another time zone may have been split into several, if its times move by another number of seconds
-- (`shift`) on some dates. For an end on such a journey, split_in is that zone.
ends as materialized (
    select
        transfer_ends.*,
        shift,
        if(count(distinct shift) over (partition by position, side, journey_key) > 1, time_zone, null) as split_in,
        if(position in (from of_series), journey_id, '') as paired_id
    from target.transfer_ends
    left join (
        select
            kept.id as journey_id,
            journey_key,
            shift,
            time_zone
        from target.kept_journeys as kept
        join target.imported_journeys using (journey_key)
    ) using (journey_id)
),

pairs as (
    from target.run_changes

    union all

    select
        position,
        '',
        ''
    from target.imported_transfers
    anti join of_series using (position)
)

select
    md5(to_json([
        arrival.quay_id,
        arrival.stop_place_id,
        arrival.line_id,
        arrival.journey_id,
        onward.quay_id,
        onward.stop_place_id,
        onward.line_id,
        onward.journey_id
    ]))[1:16] as id,
    arrival.quay_id as from_quay_id,
    arrival.stop_place_id as from_stop_place_id,
    arrival.line_id as from_line_id,
    arrival.journey_id as from_journey_id,
    onward.quay_id as to_quay_id,
    onward.stop_place_id as to_stop_place_id,
    onward.line_id as to_line_id,
    onward.journey_id as to_journey_id,
    arg_min(kind, list_position(['forbidden', 'reboard', 'stay_seated', 'minimum_time', 'recommended'], kind)) as kind,
    bool_or(is_guaranteed) as is_guaranteed,
    max(minimum_seconds) as minimum_seconds,
    min(longest_wait) as longest_wait,
    min(priority) as priority
from target.imported_transfers
join pairs using (position)
join (from ends where side = 'from') as arrival
    on arrival.position = pairs.position
    and arrival.paired_id = pairs.from_journey_id
join (from ends where side = 'to') as onward
    on onward.position = pairs.position
    and onward.paired_id = pairs.to_journey_id
    and onward.meeting is not distinct from arrival.meeting
-- If both journeys were split in the same zone, only the parts that were shifted alike run on the same dates.
where (arrival.split_in = onward.split_in and (arrival.shift - onward.shift) % 86400 != 0) is not true
group by all
order by id
