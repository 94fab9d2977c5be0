-- One row per leg of the flight $flight, as the dumps last had it. Times are in the zone $time_zone.
-- The history records how each dump of Avinor's feed differed from those before. A leg is one take-off and landing.
-- Nullable: journeyId
-- Runs after: archive/history/views.sql

select
    date,
    dump,
    status,
    origin,
    destination,
    strftime(timezone($time_zone::varchar, departs_at), '%H:%M') as departs,
    strftime(timezone($time_zone::varchar, arrives_at), '%H:%M') as arrives,
    journey_id as journeyId
from history.latest
where flight = $flight
order by departs_at, origin
