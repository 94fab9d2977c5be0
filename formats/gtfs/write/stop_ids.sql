-- One row per stop and station, with its id in GTFS: the one that GTFS input gave it, else its national id, else the
-- last part of its NeTEx id, such as BOO. Stop points at one quay are one stop.
-- Of two that would have the same id, only one that had it as its own keeps it.

with wishes as (
    select
        id,
        gtfs ->> 'stop_id' as own_id,
        if(own_id is null, min(id) over (partition by coalesce(quay_id, id)), id) as first_id,
        -- Flights keep their airports' codes.
        if(
            is_national(quay_id) and not starts_with(first_id, 'AVI:'),
            quay_id,
            split_part(first_id, ':', -1)
        ) as usual_id
    from stops

    union all

    select
        stop_place_id,
        gtfs ->> 'stop_id',
        stop_place_id,
        if(is_national(stop_place_id), stop_place_id, split_part(stop_place_id, ':', -1))
    from (
        select distinct stop_place_id
        from stops
        where stop_place_id is not null
            and stop_place_name is not null
    )
    left join stop_places on id = stop_place_id
),

claims as (
    select
        first_id,
        arg_min(coalesce(own_id, usual_id), id) as wish,
        bool_or(own_id is not null and id = first_id) as is_own
    from wishes
    group by all
),

granted as (
    select
        first_id,
        if(count(*) over alike = 1 or (is_own and count(*) filter (is_own) over alike = 1), wish, first_id) as gtfs_id
    from claims
    window alike as (partition by wish)
)

select
    id,
    gtfs_id,
    id = first_id as is_first
from wishes
join granted using (first_id)
