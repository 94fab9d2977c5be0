-- One row per notice that has a text.

select distinct on (id)
    id,
    text,
    public_code
from source.netex_notices
where text is not null
order by id, rowid
