-- One row per Notice of the delivery that has a text. Of several with one id, the first counts.

select distinct on (id)
    id,
    text,
    public_code
from source.netex_notices
where text is not null
order by id, rowid
