-- Puts latitude and longitude the right way round in the source tables, after a delivery has been read.
-- Publishers write a gml:pos in degrees with either number first. The positions that do name their latitude show where
-- the network lies, and so which order is meant.
-- The reader leaves `axis_order` null where the order is certain. Otherwise it is 'assumed' if the coordinate system is
-- known, and 'unknown' if not. source.places has the quays and stop places.
-- Runs after: none

-- One row: the middle of the positions whose order is certain.
create or replace temp table network_middle as
with positions as (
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

select
    median(latitude) as north,
    median(longitude) as east
from positions
where axis_order is null;

-- How far two numbers are from the middle, if the first is the latitude.
create or replace temp macro degrees_off(first, second) as
    (select abs(first - north) + abs(second - east) from network_middle);

-- Whether they are much nearer to it when they are swapped.
create or replace temp macro is_reversed(first, second) as
    degrees_off(first, second) > 2 + 3 * degrees_off(second, first);

-- Whether they are far from the network, or no certain position shows where that lies.
create or replace temp macro is_astray(first, second) as coalesce(degrees_off(first, second) > 20, true);

-- Swap the positions that are the wrong way round.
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

-- Numbers in an unknown system are taken for degrees only if they then lie near the network. The others are dropped.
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

-- Count those that were dropped, for the summary.
insert into source.not_carried
with unplaced as (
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

select
    'positions in an unknown system',
    count(*)
from unplaced
where axis_order = 'unknown'
having count(*) > 0
