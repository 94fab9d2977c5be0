-- One row per kind of thing that is in the input and not in the timetable, the most numerous first.
-- The load stage counts what it does not read, and the import stage counts what was read and then not used.
-- Nullable: none

select
    what,
    sum(total) as total
from (
    from source.not_carried

    union all

    from target.import_losses
)
group by all
having sum(total) > 0
order by total desc, what
