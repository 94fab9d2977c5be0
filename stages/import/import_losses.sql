-- One row per kind of imported thing that is not in the timetable, because no journey uses it or it cannot be read.

select
    'lines without journeys' as what,
    (select count(*) from target.imported_lines) - count(*) as total
from target.lines

union all

select
    'stops that no journey calls at',
    (select count(*) from target.imported_stops) - count(*)
from target.stops

union all

select
    'organisations without lines',
    count(*)
from target.imported_organisations, target.dataset
where target.object_id(codespace, 'Operator', id) not in (select id from target.operators)
    and target.object_id(codespace, 'Authority', id) not in (select id from target.authorities)

union all

select
    'notices that nothing has',
    (select count(*) from target.imported_notices) - count(*)
from target.notices

union all

select
    'tariff zones without stops',
    count(*)
from target.imported_zones, target.dataset
where target.object_id(codespace, 'TariffZone', id) not in (select id from target.zones)

union all

select
    'links that no journey follows',
    count(*)
from target.imported_links
where id not in (
    select link_id
    from target.imported_paths
    where path_id in (
        select path_id
        from target.imported_journeys
        semi join target.kept_journeys using (journey_key)
    )
)

union all

select
    'transfers whose stops, lines or journeys are not in the timetable, or do not meet',
    count(*)
from target.imported_transfers
where position not in (
    select position
    from target.transfer_ends
    group by all
    having count(distinct side) = 2
)

union all

select
    'transfers that a stricter one between the same outranks',
    sum(variants - 1)
from (
    select greatest(1, count(distinct (kind, minimum_seconds)) filter (kind != 'recommended')) as variants
    from target.imported_transfers
    join (
        select
            position,
            bit_xor(hash(side, quay_id, stop_place_id, line_id, journey_id, meeting)) as ends_key
        from target.transfer_ends
        group by all
        having count(distinct side) = 2
    ) using (position)
    group by ends_key
)

union all

select
    'colours that are not RRGGBB',
    count(*)
from (select unnest([colour, text_colour]) as colour from target.imported_lines)
where colour is not null
    and target.hex_colour(colour) is null

union all

select
    'web addresses that cannot be read',
    count(*)
from (
    select url from target.imported_organisations

    union all

    select url from target.imported_lines

    union all

    select url from target.imported_stops

    union all

    select url from target.imported_stop_places
)
where url is not null
    and target.web_address(url) is null
