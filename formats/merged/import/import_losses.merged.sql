-- One row, which counts the details that are lost where several inputs describe a shared stop in different ways.
-- Where several inputs have a stop at one quay, shared_stops gives them all one `shared_id`. That stop keeps one value
-- of each column, so each further value is a loss.

with details as (
    -- Ids and positions are expected to differ, and a shared stop keeps the zones of all its inputs.
    select
        shared_stops.shared_id,
        stop.* exclude (
            id,
            file,
            source_id,
            quay_id,
            stop_place_id,
            stop_place_name,
            latitude,
            longitude,
            zone_ids
        ) replace (stop.gtfs ->> 'stop_id' as gtfs)
    from source.merged_stops as stop
    join target.shared_stops on shared_stops.id = stop.id
),

-- For each shared stop, how many different values each of its columns has.
value_counts as (
    select count(distinct columns(* exclude (shared_id)))
    from details
    group by shared_id
)

select
    'details of shared stops that differ from an earlier input' as what,
    sum(greatest(0, value_count - 1)) as total
from (select unnest(list_value(*columns(*))) as value_count from value_counts)
