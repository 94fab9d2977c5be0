-- One row per stop that stays. What its own input does not say of it, another that has its quay may, and it is in the
-- zones of all. If they had different ids in GTFS, it goes by that of the quay.

select
    shared_id as id,
    arg_min_null(source_id, rank) as source_id,
    arg_min(file, rank) as input,
    if(count(distinct coalesce(gtfs ->> 'stop_id', quay_id)) = 1, arg_min_null(gtfs, rank), null) as gtfs,
    nullif(
        list_reduce(
            list(coalesce(zone_ids, []) order by rank),
            (zones, more) -> zones || [zone for zone in more if zone not in zones]
        ),
        []
    ) as zone_ids,
    arg_min(columns(* exclude (id, shared_id, source_id, gtfs, zone_ids, file, rank)), rank)
from (
    select
        *,
        (id != shared_id, merged_stops.rowid) as rank
    from source.merged_stops
    join target.shared_stops using (id)
)
group by shared_id
