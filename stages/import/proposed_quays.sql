-- One row per stop that is at no quay of the stop register, with the quay that is proposed for it.
-- A quay suits a stop if it is of the stop's mode, and lies within 30 m, or within 150 m and has a similar name.
-- The best is proposed, unless another is nearly as good: only a person can choose between two sides of a street.
-- register_places has the register's quays and stop places. Only a quay has a `stop_place_id`.

-- The modes that call at each stop.
with modes as (
    select
        stop_id,
        list(distinct coalesce(journeys.mode, lines.mode)) as own_modes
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

-- Stops and quays are put in the cells of a grid, so that a stop is compared only with the quays in nine cells.
-- A cell is 0.002 degrees of latitude by 0.01 of longitude, which is more than 150 m each way even on Svalbard.
stops as materialized (
    select
        stops.*,
        -- Coaches and trolley buses use the quays of buses.
        [if(own in ('coach', 'trolleyBus'), 'bus', own) for own in own_modes] as quay_modes,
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

-- A lower cost is better. It is the distance, plus up to 100 m for an unlike name,
-- and 50 m either way for the platform.
suitable as (
    select
        stops.id,
        quays.id as quay_id,
        quays.name as quay_name,
        metres_between(stops.latitude, stops.longitude, quays.latitude, quays.longitude) as metres,
        coalesce(
            greatest(
                jaro_winkler_similarity(strip_accents(lower(stops.name)), strip_accents(lower(quays.name))),
                jaro_winkler_similarity(strip_accents(lower(stops.stop_place_name)), strip_accents(lower(quays.name)))
            ),
            0
        ) as likeness,
        case
            when platform_code = quays.public_code then -50
            when platform_code != quays.public_code then 50
            else 0
        end as platform_cost,
        metres + 100 * (1 - likeness) + platform_cost as cost
    from stops
    cross join range(-1, 2) as rows_away (north)
    cross join range(-1, 2) as columns_away (east)
    join quays
        on quays.row_index = stops.row_index + north
        and quays.column_index = stops.column_index + east
    where (quays.mode is null or list_contains(quay_modes, replace(quays.mode, 'coach', 'bus')))
        and (metres <= 30 or (metres <= 150 and likeness >= 0.85))
),

best as (
    select
        *,
        lead(quay_id) over by_cost as second_id,
        lead(cost) over by_cost - cost < 10 as is_second_close
    from suitable
    window by_cost as (partition by id order by cost, quay_id)
    qualify row_number() over by_cost = 1
),

-- In a merge, the input that each stop is from.
inputs as (
    select
        stop_quays.stop_id as id,
        imported_stops.input
    from target.stop_quays
    join target.imported_stops using (id)
    where imported_stops.input is not null
)

select
    source_id as stop_id,
    if(is_second_close, null, best.quay_id) as quay_id,
    name as stop_name,
    quay_name,
    round(metres) as metres,
    case
        when best.id is null then 'No quay suits'
        when is_second_close then concat('Either ', best.quay_id, ' or ', second_id)
    end as remark,
    input
from stops
left join best using (id)
left join inputs using (id)
order by input, stop_id
