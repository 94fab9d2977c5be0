-- One row per notice of a line, a call or a journey that is kept.

select target.nordic_id(codespace, 'Notice', id) as id, text, public_code
from target.imported_notices, target.dataset
where target.nordic_id(codespace, 'Notice', imported_notices.id) in (
    select unnest(notice_ids) from target.lines
    union all select unnest(notice_ids) from target.pattern_stops
    union all select unnest(notice_ids) from target.journeys
)
