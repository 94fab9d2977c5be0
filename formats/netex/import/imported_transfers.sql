-- One row per transfer. Those that are only the way back of another come last, so that one that is given outranks them.
-- A journey that is not defined gets the key -1. No journey has that key, whereas null would mean any journey.
-- A journey's key is its row_id. Travellers leave the `feeder` journey, and board the `onward` one.

-- Of the journeys that share an id (namesakes), the first that is kept. journey_verdicts has a row for each of them,
-- and for each journey that is left out for a `fault`. target.as_given gives an id without any suffix that we added.
with first_namesakes as (
    select
        id as given_id,
        min(row_id) as first_kept
    from target.journey_verdicts
    where fault is null
    group by all
),

-- The journey that each id stands for. If it is left out, as an exact copy is, a namesake that is kept takes its place.
journeys as (
    select
        journey.id,
        coalesce(min(row_id) filter (fault is null), any_value(first_kept)) as journey_key
    from source.netex_journeys as journey
    left join target.journey_verdicts using (row_id)
    left join first_namesakes on given_id = target.as_given(journey.id)
    where exists (from source.netex_transfers)
    group by all
),

-- The first run of a template stands for them all.
first_runs as (
    select
        row_id,
        variant,
        min(journey_key) as journey_key
    from target.journey_runs
    group by all
),

-- A journey that uses other quays on some dates has a run for each set of quays, and a transfer holds for each.
runs as (
    select
        id,
        coalesce(own_runs.journey_key, journeys.journey_key) as journey_key,
        stop_point_ids,
        stop_ids
    from journeys
    left join first_runs as own_runs on own_runs.row_id = journeys.journey_key
    left join target.quay_variants using (row_id, variant)
),

-- A transfer may name a quay, and is then for a stop at that quay.
quays as (
    select
        quay_id,
        min(id) as stop_id
    from target.imported_stops
    group by all
)

select
    row_number() over (order by is_return, transfers.rowid, feeder.journey_key, onward.journey_key) as position,
    rank() over (order by is_return, transfers.rowid) as first_copy,
    coalesce(feeder.stop_ids[list_position(feeder.stop_point_ids, from_point_id)], from_point_id, from_quay.stop_id)
        as from_stop_id,
    if(from_stop_id is null, from_place_id, null) as from_stop_place_id,
    from_line_id,
    if(from_journey_id is null, null, coalesce(feeder.journey_key, -1)) as from_journey_key,
    coalesce(onward.stop_ids[list_position(onward.stop_point_ids, to_point_id)], to_point_id, to_quay.stop_id)
        as to_stop_id,
    if(to_stop_id is null, to_place_id, null) as to_stop_place_id,
    to_line_id,
    if(to_journey_id is null, null, coalesce(onward.journey_key, -1)) as to_journey_key,
    kind,
    is_guaranteed,
    minimum_seconds,
    longest_wait,
    priority
from source.netex_transfers as transfers
left join quays as from_quay on from_quay.quay_id = from_place_id
left join quays as to_quay on to_quay.quay_id = to_place_id
left join runs as feeder on feeder.id = from_journey_id
left join runs as onward on onward.id = to_journey_id
