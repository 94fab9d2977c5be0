-- One row per id of the input that another id of its type could become in the Nordic form. The macro object_id keeps
-- the two apart. Journeys and dated journeys are many, so theirs are listed only if some lack that form.

with ids (object_type, id) as (
    select
        'ScheduledStopPoint',
        id
    from target.imported_stops

    union all

    select
        'Quay',
        quay_id
    from target.imported_stops

    union all

    select
        'StopPlace',
        id
    from target.imported_stop_places

    union all

    select
        'TariffZone',
        id
    from target.imported_zones

    union all

    select
        'Line',
        id
    from target.imported_lines

    union all

    select
        'Network',
        network_id
    from target.imported_lines

    union all

    select
        'Notice',
        id
    from target.imported_notices

    union all

    select
        unnest(['Operator', 'Authority']),
        id
    from target.imported_organisations

    union all

    select
        'Block',
        block_id
    from target.imported_journeys

    union all

    select
        'ServiceJourney',
        id
    from target.imported_journeys
    where exists (from target.imported_journeys where not contains(id, ':ServiceJourney:'))

    union all

    select
        'DatedServiceJourney',
        id
    from target.imported_dated_ids
    where exists (from target.imported_dated_ids where not contains(id, ':DatedServiceJourney:'))
)

select distinct
    object_type,
    id
from ids
where contains(id, concat(':', object_type, ':'))
