-- The lines, operators and stops of the events in `counted`, with the columns by which a filter finds them.
-- They are taken from those events, since today's timetable may no longer have them.
-- `counted` has the arrivals or departures that punctuality is measured on.
-- Runs after: realtime/punctuality/counted.sql

create schema watched;

create view watched.lines as
select distinct
    line_id as id,
    null::varchar as source_id,
    line_code as public_code,
    line_name as name
from counted;

create view watched.operators as
select distinct
    operator_id as id,
    operator_name as name
from counted;

create view watched.stops as
select distinct
    stop_id as id,
    null::varchar as source_id,
    stop_code as code,
    stop_name as name,
    quay_id,
    null::varchar as stop_place_id,
    null::varchar as stop_place_name
from counted;
