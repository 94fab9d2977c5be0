-- One row per stop that stays. What its own input does not say of it, another that has its quay may.

select
    shared_id as id,
    arg_min_null(source_id, rank) as source_id,
    arg_min_null(gtfs, rank) as gtfs,
    arg_min(columns(* exclude (id, shared_id, source_id, gtfs, file, rank)), rank)
from (select *, (id != shared_id, merged_stops.rowid) as rank from source.merged_stops join target.shared_stops using (id))
group by shared_id
