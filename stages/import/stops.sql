-- One row per stop that a pattern calls at. One that has no quay is its own.

with named as (
    select *, target.nordic_id(codespace, 'ScheduledStopPoint', id) as stop_id
    from target.imported_stops, target.dataset
)

select
    stop_id as id,
    named.id as source_id,
    code,
    coalesce(name, quay_id, named.id) as name,
    target.nordic_id(codespace, 'Quay', coalesce(quay_id, split_part(stop_id, ':', 3))) as quay_id,
    target.nordic_id(codespace, 'StopPlace', stop_place_id) as stop_place_id,
    stop_place_name,
    latitude,
    longitude
from named
where stop_id in (select stop_id from target.pattern_stops)
