-- One row per ServiceLink, the way from one stop to the next, that is drawn with two points or more.
-- Of several with one id, the first counts.

select
    id,
    points
from source.netex_links
where rowid in (select min(rowid) from source.netex_links where len(points) > 1 group by id)
