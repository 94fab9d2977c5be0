-- One row per date and airline. The overview page charts these counts.
-- `history_at(history_length())` gives each leg as it was known after the last dump. A leg is cancelled if the feed
-- marks it so, and withdrawn if the dumps have stopped listing it.
-- Runs after: archive/history/views.sql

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
