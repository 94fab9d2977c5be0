-- Fills gaps in an export's copy of the timetable from the stop register, which is in memory.register.

-- A stop without a position gets that of its quay, and what else the register says of the quay.
update stops
set
    latitude = quay.latitude,
    longitude = quay.longitude,
    stop_place_id = coalesce(quay.stop_place_id, stops.stop_place_id),
    stop_place_name = coalesce(station.name, stop_place_name),
    platform_code = coalesce(platform_code, quay.public_code),
    wheelchair_access = coalesce(stops.wheelchair_access, quay.wheelchair_access)
from memory.register as quay
left join memory.register as station on station.id = quay.stop_place_id
where quay.id = quay_id
    and stops.latitude is null;

-- A stop place that the timetable does not describe gets the register's position and access.
insert into stop_places by name
select
    id,
    latitude,
    longitude,
    wheelchair_access
from memory.register
where id in (select stop_place_id from stops)
    and id not in (select id from stop_places)
