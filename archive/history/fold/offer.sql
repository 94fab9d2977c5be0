-- The first step in folding a dump, which is to work out what it changes. Puts the dump's facts in the table `dump`,
-- and its legs in `offer`. $position is its place in time, from 1. The view `dump_legs` must show all of its legs.
-- Runs after: archive/history/history_dumps.sql, archive/history/fold/tables.sql, history_files.listings as dump_legs

-- One row. `first_departure` and `last_departure` bound the time in which the dump can be trusted to list every leg.
create or replace temp table dump as
select * exclude (dump) replace (
    dump_time::timestamp as dump_time,
    first_departure::timestamp as first_departure,
    last_departure::timestamp as last_departure
)
from history_dumps
where position = $position;

-- One row per leg that it lists. A stray is a leg from before that time, and `content` is a hash of the leg.
create or replace temp table offer as
with legs as (
    select
        dump_legs.* exclude (is_cancelled),
        if(is_cancelled, 'cancelled', 'scheduled') as status,
        coalesce(departs_at < first_departure, false) as is_stray
    from dump_legs, dump
)

select
    *,
    content_of(legs, is_stray) as content
from legs
