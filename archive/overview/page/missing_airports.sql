-- One row per airport whose data looked missing in any dump, with the dates of those dumps.
-- Nullable: none

select
    subject as airport,
    count(distinct dump) as dumps,
    coalesce(list_sort(list(distinct date) filter (date is not null)), []) as dates
from backfill.notes
join backfill.dumps using (dump)
where kind = 'missing_airport'
group by all
order by dumps desc, airport
