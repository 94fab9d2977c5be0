-- One row per stop of the merged timetable. merged_stops has the stops of all the inputs, and `file` names the input.
-- Where several inputs have a stop at one quay, shared_stops gives them all one `shared_id`. It is the id of the stop
-- that stays.
-- Each column has the value of the stop that stays or, where that is null, of the next input's stop that has one.

with ranked as (
    select
        stops.*,
        shared_stops.shared_id,
        -- Several inputs may have the very id that stays. Then flights come first, and the rest in their order.
        (
            stops.id != shared_stops.shared_id,
            stops.file not in (select file from source.merged_dataset where is_flights),
            stops.rowid
        ) as rank
    from source.merged_stops as stops
    join target.shared_stops on shared_stops.id = stops.id
)

select
    shared_id as id,
    -- A stop never takes the id of another input's stop, so here a null counts as a value.
    arg_min_null(source_id, rank) as source_id,
    arg_min(file, rank) as input,
    -- If the stops had different ids in GTFS, it keeps none of them, and GTFS output then names it by its quay.
    if(count(distinct coalesce(gtfs ->> 'stop_id', quay_id)) = 1, arg_min_null(gtfs, rank), null) as gtfs,
    -- It is in the tariff zones of all the stops, each zone once.
    nullif(
        list_reduce(
            list(coalesce(zone_ids, []) order by rank),
            (zones, more) -> zones || [zone for zone in more if zone not in zones]
        ),
        []
    ) as zone_ids,
    arg_min(columns(* exclude (id, shared_id, source_id, gtfs, zone_ids, file, rank)), rank)
from ranked
group by shared_id
