-- One row per imported stop, with the ids, the names and the position that it gets in the timetable.
-- Its quay is the one in the user's table of quays, else the one that the input names, else a new one named after it.
-- If the stop register has that quay, the register's position and stop place outrank the input's.

-- The user's table of quays. A row that names this input outranks one that names no input.
with given as (
    select
        stop_id,
        arg_min(quay_id, input is null) as quay_id
    from source.given_quays
    where input is null
        or input = (select input from target.import_settings)
    group by all
),

named as (
    select
        stop.*,
        target.object_id(codespace, 'ScheduledStopPoint', stop.id) as point_id,
        target.object_id(codespace, 'Quay', stop.quay_id) as input_quay_id
    from target.imported_stops as stop, target.dataset
),

assigned as (
    select
        stop.*,
        given.quay_id is not null as is_given,
        split_part(point_id, ':', 3) as local_id,
        -- AAA:ScheduledStopPoint:1 and BBB:ScheduledStopPoint:1 must not get the same new quay.
        if(count(*) over (partition by local_id) > 1, target.told_apart(local_id, stop.id), local_id) as new_quay_name,
        coalesce(
            target.nordic_id(codespace, 'Quay', given.quay_id),
            input_quay_id,
            target.nordic_id(codespace, 'Quay', new_quay_name)
        ) as own_quay_id,
        coalesce(given.quay_id, stop.quay_id) as named_quay_id,
        codespace
    from named as stop
    -- Only the stops of a merge have an input, and the table has been applied to each input already.
    left join given
        on given.stop_id = coalesce(source_id, stop.id)
        and stop.input is null
    cross join target.dataset
)

select
    assigned.id,
    point_id as stop_id,
    own_quay_id as quay_id,
    is_given,
    coalesce(assigned.name, quay.name) as name,
    target.object_id(codespace, 'StopPlace', coalesce(quay.stop_place_id, assigned.stop_place_id)) as stop_place_id,
    coalesce(station.name, if(quay.stop_place_id != assigned.stop_place_id, null, stop_place_name)) as stop_place_name,
    coalesce(quay.latitude, assigned.latitude, station.latitude) as latitude,
    coalesce(quay.longitude, assigned.longitude, station.longitude) as longitude
from assigned
left join source.register_places as quay on quay.id = named_quay_id
left join source.register_places as station on station.id = coalesce(quay.stop_place_id, assigned.stop_place_id)
