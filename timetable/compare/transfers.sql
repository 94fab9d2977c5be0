-- One row per quay or stop place of one side that transfers start at, with those in words; or, if they are many,
-- their number and a hash.

with places as (
    select
        quay_id as id,
        min(short_id) as name
    from stops
    join memory.short_ids using (id)
    group by all
),

told as (
    select
        coalesce(from_quay_id, from_stop_place_id) as place_id,
        concat(
            'from ' || local_part(coalesce(from_journey_id, from_line_id)) || ' ',
            'to ',
            local_part(coalesce(to_journey_id, to_line_id)) || ' at ',
            coalesce(name, local_part(to_stop_place_id))
        ) as way,
        concat_ws(
            ' ',
            way,
            if(is_guaranteed and kind in ('recommended', 'minimum_time'), 'guaranteed', replace(kind, '_', ' ')),
            minimum_seconds || ' s'
        ) as transfer,
        way || ' ' || nullif(concat_ws(' ', 'waits ' || longest_wait || ' s', 'priority ' || priority), '') as terms
    from transfers
    left join places on places.id = to_quay_id
),

joined as (
    select
        place_id,
        count(*) as total,
        string_agg(transfer, '; ' order by transfer) as transfers,
        string_agg(terms, '; ' order by terms) as terms
    from told
    group by all
)

select
    place_id,
    if(total > 4, concat(total, ' (', md5(transfers)[1:6], ')'), transfers) as transfers,
    if(total > 4, md5(terms)[1:6], terms) as terms
from joined
