-- What the history adds to the tables of a backfill.

update backfill.dumps as tried
set
    date = timezone('Europe/Oslo', dump_time)::date,
    refused_for = known.refused_for
from history_dumps as known
where known.dump = tried.dump
    and verdict = 'valid';

create view backfill.airline_legs as
select
    date,
    airline,
    count(*) filter (status = 'scheduled') as legs,
    count(*) filter (status = 'cancelled') as cancelled,
    count(*) filter (status = 'withdrawn') as withdrawn
from history_at(history_length())
group by all;

comment on view backfill.airline_legs is 'One row per date and airline, with its legs as they were last known.'
