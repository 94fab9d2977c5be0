-- One row per notice, which is a text for travellers, that a line, a call or a journey of the timetable refers to.
-- imported_notices has all those of the input. object_id turns an id such as 12 into ABC:Notice:12.

select notice.* replace (target.object_id(dataset.codespace, 'Notice', notice.id) as id)
from target.imported_notices as notice, target.dataset
where target.object_id(dataset.codespace, 'Notice', notice.id) in (
    select unnest(notice_ids)
    from target.lines

    union all

    select unnest(notice_ids)
    from target.pattern_stops

    union all

    select unnest(notice_ids)
    from target.journeys
)
