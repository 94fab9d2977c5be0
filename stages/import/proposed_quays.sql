-- One row per stop that is at no quay of the stop register. A quay suits it if it is of its mode and within 30 m, or
-- within 150 m with a like name. The best is proposed, unless another is nearly as good: across the street,
-- only a person can tell.

with modes as (
    select
        stop_id,
        list(distinct coalesce(journeys.mode, lines.mode)) as modes
    from target.pattern_stops
    join (
        select distinct
            pattern_id,
            mode
        from target.journeys
    ) as journeys using (pattern_id)
    join target.patterns on patterns.id = pattern_id
    join target.lines on lines.id = line_id
    where exists (from source.register_places)
    group by all
),

-- Cells of 0.002 degrees of latitude are wider than the search, and so are those of 0.01 of longitude up to Svalbard.
stops as materialized (
    select
        *,
        round(latitude / 0.002) as row_index,
        round(longitude / 0.01) as column_index
    from target.stops
    join modes on stop_id = id
    where quay_id not in (select id from source.register_places)
),

quays as (
    select
        *,
        round(latitude / 0.002) as row_index,
        round(longitude / 0.01) as column_index
    from source.register_places
    where stop_place_id is not null
),

nearby as (
    select
        stops.id,
        quays.id as quay_id,
        quays.name as quay_name,
        111195 * sqrt(
            (quays.latitude - stops.latitude) ^ 2
            + ((quays.longitude - stops.longitude) * cos(radians(stops.latitude))) ^ 2
        ) as metres,
        coalesce(
            greatest(
                jaro_winkler_similarity(strip_accents(lower(stops.name)), strip_accents(lower(quays.name))),
                jaro_winkler_similarity(strip_accents(lower(stops.stop_place_name)), strip_accents(lower(quays.name)))
            ),
            0
        ) as likeness,
        metres
            + 100 * (1 - likeness)
            + case
                when platform_code = quays.public_code then -50
                when platform_code != quays.public_code then 50
                else 0
            end as cost
    from stops
    cross join (
        values
            (-1),
            (0),
            (1)
    ) as north (north)
    cross join (
        values
            (-1),
            (0),
            (1)
    ) as east (east)
    join quays
        on quays.row_index = stops.row_index + north
        and quays.column_index = stops.column_index + east
    where
        (
            quays.mode is null
            or list_contains(
                [if(own in ('coach', 'trolleyBus'), 'bus', own) for own in modes],
                replace(quays.mode, 'coach', 'bus')
            )
        )
        and (metres <= 30 or (metres <= 150 and likeness >= 0.85))
),

ranked as (
    select
        *,
        lead(quay_id) over best as second_id,
        lead(cost) over best - cost < 10 as is_close
    from nearby
    window best as (partition by id order by cost, quay_id)
    qualify row_number() over best = 1
)

select
    source_id as stop_id,
    if(is_close, null, ranked.quay_id) as quay_id,
    name as stop_name,
    quay_name,
    round(metres) as metres,
    case
        when ranked.id is null then 'No quay suits'
        when is_close then concat('Either ', ranked.quay_id, ' or ', second_id)
    end as remark,
    input
from stops
left join ranked using (id)
left join (
    select
        stop_id as id,
        input
    from target.stop_quays
    join target.imported_stops using (id)
    where input is not null
) using (id)
order by input, stop_id
