-- One row per transfer of any input of a merge, those of the first input first.
-- The timetable's transfers name quays and journey ids, where imported transfers name stops and journey keys.
-- A journey's key is its rowid in merged_journeys. Travellers leave the `feeder` journey, and board the `onward` one.

with quays as (
    select
        quay_id,
        min(id) as stop_id
    from target.imported_stops
    group by all
)

select
    transfers.rowid as position,
    from_quay.stop_id as from_stop_id,
    to_quay.stop_id as to_stop_id,
    feeder.rowid as from_journey_key,
    onward.rowid as to_journey_key,
    transfers.* exclude (id, file, from_quay_id, to_quay_id, from_journey_id, to_journey_id)
from source.merged_transfers as transfers
left join quays as from_quay on from_quay.quay_id = from_quay_id
left join quays as to_quay on to_quay.quay_id = to_quay_id
left join source.merged_journeys as feeder on feeder.id = from_journey_id
left join source.merged_journeys as onward on onward.id = to_journey_id
