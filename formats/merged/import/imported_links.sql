-- One row per link that is drawn, in any input of a merge.
-- A link is the way from one stop to the next, and it is drawn if it has `points`.

select
    id,
    points
from source.merged_links
where points is not null
