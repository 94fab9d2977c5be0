-- Publishers write a gml:pos in degrees either way round. The positions that name their latitude tell where the network
-- is, and so which way it is. Without any, those in an unknown system cannot be placed.

create or replace temp table network_middle as
select
    median(latitude) as north,
    median(longitude) as east
from (
    select
        latitude,
        longitude,
        axis_order
    from source.places

    union all

    select
        latitude,
        longitude,
        axis_order
    from source.netex_stop_points
)
where axis_order is null;

create or replace temp macro degrees_off(first, second) as
    (select abs(first - north) + abs(second - east) from network_middle);

create or replace temp macro is_reversed(first, second) as
    degrees_off(first, second) > 2 + 3 * degrees_off(second, first);

create or replace temp macro is_astray(first, second) as coalesce(degrees_off(first, second) > 20, true);

update source.places
set
    latitude = longitude,
    longitude = latitude
where axis_order is not null
    and is_reversed(latitude, longitude);

update source.netex_stop_points
set
    latitude = longitude,
    longitude = latitude
where axis_order is not null
    and is_reversed(latitude, longitude);

update source.netex_links
set points = [list_reverse(point) for point in points]
where axis_order is not null
    and is_reversed(points[1][1], points[1][2]);

update source.places
set
    latitude = null,
    longitude = null
where axis_order = 'unknown'
    and is_astray(latitude, longitude);

update source.netex_stop_points
set
    latitude = null,
    longitude = null
where axis_order = 'unknown'
    and is_astray(latitude, longitude);

update source.netex_links
set points = null
where axis_order = 'unknown'
    and is_astray(points[1][1], points[1][2]);

insert into source.not_carried
select
    'positions in an unknown system',
    count(*)
from (
    select axis_order
    from source.places
    where latitude is null

    union all

    select axis_order
    from source.netex_stop_points
    where latitude is null

    union all

    select axis_order
    from source.netex_links
    where points is null
)
where axis_order = 'unknown'
having count(*) > 0
