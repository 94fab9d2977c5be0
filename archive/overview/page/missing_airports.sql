-- One row per airport whose data looked missing in any dump, with the dates of those dumps.
-- Nullable: none

select
    airport,
    count(distinct dump) as dumps,
    coalesce(list_sort(list(distinct date) filter (date is not null)), []) as dates
from (
    select
        dump,
        date,
        unnest(missing_airports) as airport
    from backfill.dumps
)
group by all
order by dumps desc, airport
