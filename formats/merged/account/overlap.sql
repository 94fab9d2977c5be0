-- One row: the dates on which every input of a merge has a journey. input_days has each input's dates.
-- Nullable: firstDate, lastDate

with common as (
    select date
    from target.input_days
    group by all
    having count(distinct input) = (select count(*) from source.merged_inputs)
)

select
    count(*) as dates,
    min(date) as firstDate,
    max(date) as lastDate
from common
