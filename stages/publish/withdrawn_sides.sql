-- One row per leg of each timetable that withdrawn_legs.sql compares. `side` is `withdrawn` for the delivery that a
-- rollback took back, `restored` for the one that it sent, `last` for the one that is out now, and `offered` for the
-- one that is being judged.
-- Runs after: none

create or replace temp table withdrawn_sides as
select
    ''::varchar as side,
    *
from published_legs
