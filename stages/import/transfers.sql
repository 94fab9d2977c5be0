-- One row per transfer that has both its ends in the timetable. Of several between the same, the first counts.

select distinct on (id)
    md5(to_json([arrival.quay_id, arrival.stop_place_id, arrival.line_id, arrival.journey_id, onward.quay_id, onward.stop_place_id, onward.line_id, onward.journey_id]))[1:16] as id,
    arrival.quay_id as from_quay_id,
    arrival.stop_place_id as from_stop_place_id,
    arrival.line_id as from_line_id,
    arrival.journey_id as from_journey_id,
    onward.quay_id as to_quay_id,
    onward.stop_place_id as to_stop_place_id,
    onward.line_id as to_line_id,
    onward.journey_id as to_journey_id,
    kind,
    is_guaranteed,
    minimum_seconds,
    longest_wait,
    priority
from target.imported_transfers
join (from target.transfer_ends where side = 'from') as arrival using (position)
join (from target.transfer_ends where side = 'to') as onward using (position)
order by id, position
