-- One row for what inputs say otherwise of a stop that they share.

select 'details of shared stops that an earlier input gives otherwise' as what, sum(greatest(0, variants - 1)) as total
from (
    select unnest([
        count(distinct name), count(distinct code), count(distinct platform_code), count(distinct description), count(distinct url),
        count(distinct private_code), count(distinct wheelchair_access), count(distinct key_values), count(distinct gtfs ->> 'stop_id')
    ]) as variants
    from source.merged_stops
    join target.shared_stops using (id)
    group by shared_id
)
