-- One row per leg of the timetable whose departure is from the user's own table of flights, and not from the feed.
-- Nullable: none
-- Runs after: none

select
    concat(airline, flight_number) as flight,
    origin as airport,
    epoch_ms(departs_at) as aimed
from target.legs
where leg_id in (select row_id from target.extra_legs)
