-- The tables in which keep.ts works out the plans of the dates from $first to $last.
-- A plan is real time's own copy of the timetable for one date. The "kept" plan is the one that is already on disk.
-- Runs after: none

create table plan_dates as
select range::date as date
from range($first::date, $last::date + 1, interval 1 day);

-- The flights that the kept plan and the new timetable have under different ids, and which of the two is planned.
create table decided (
    journey_id varchar,
    date date,
    -- True for a flight of the new timetable that is left out, since the kept one stays.
    is_new boolean,
    -- For a flight of the kept plan: whether it stays.
    stays boolean
);

-- The calls of the kept flights that stay, with what is now cancelled of them.
create table marks (
    journey_id varchar,
    date date,
    position integer,
    is_arrival_cancelled boolean,
    is_departure_cancelled boolean,
    cancelled_at timestamptz
);
