-- One row per link that is drawn.

select
    id,
    points
from source.merged_links
where points is not null
