-- Part of migrating a history from format 1. Fills `facts` and `departures` for one old dump, so that it can be added
-- as a new dump is. The view `old_record` has its name, time and other facts, and the table `listing` has its legs.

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
