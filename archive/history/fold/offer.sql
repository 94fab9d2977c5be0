-- Makes the dump at $position the one that is being folded. The view `dump_legs` must show its whole listing.
-- Runs after: archive/history/history_dumps.sql, archive/history/fold/tables.sql, history_files.listings as dump_legs

-- One row: its record.
create or replace temp table dump as
select * exclude (dump) replace (
    dump_time::timestamp as dump_time,
    first_departure::timestamp as first_departure,
    last_departure::timestamp as last_departure
)
from history_dumps
where position = $position;

-- One row per leg that it lists.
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
