-- Describes a dump that a history of format 1 holds, in the tables that a new dump is added from.
-- The view `old_record` shows its record, and the table `listing` has its legs.

insert into facts by name
select
    dump,
    dump_time,
    missing_airports,
    [] as uncovered_airports
from old_record;

-- The old record's first and last departure may be those of rows that were not published.
create or replace temp view departures as
select
    departs_at,
    origin
from listing

union all by name

(
    select unnest([first_departure, last_departure])::timestamp as departs_at
    from old_record

    except

    select departs_at
    from listing
)
