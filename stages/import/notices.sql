-- One row per notice of a line, a call or a journey that is kept.

select notice.* replace (target.nordic_id(dataset.codespace, 'Notice', notice.id) as id)
from target.imported_notices as notice, target.dataset
where target.nordic_id(dataset.codespace, 'Notice', notice.id) in (
    select unnest(notice_ids)
    from target.lines

    union all

    select unnest(notice_ids)
    from target.pattern_stops

    union all

    select unnest(notice_ids)
    from target.journeys
)
