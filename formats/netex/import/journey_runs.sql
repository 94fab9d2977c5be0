-- One row per run of a journey. A run is one departure in journey_starts, with one set of quays.
-- A journey that uses other quays on some dates has its departures once for each set of quays in quay_variants.

with variant_starts as (
    select
        row_id,
        variant,
        unnest(starts) as start
    from target.quay_variants
),

runs as (
    select
        journey_starts.*,
        coalesce(of_start.variant, of_journey.variant) as variant
    from target.journey_starts
    left join variant_starts as of_start using (row_id, start)
    left join (from target.quay_variants where starts is null) as of_journey using (row_id)
)

select
    -- The low 32 bits are the journey's row_id. The bits above them number its runs.
    row_id + (if(start is null, coalesce(variant, 0), row_number() over runs_in_order)::bigint << 32) as journey_key,
    row_id,
    start,
    variant,
    shift
from runs
window runs_in_order as (partition by row_id order by variant, start)
