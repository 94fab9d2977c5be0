-- One row per flight on VATSIM that has a later row in the log than $last_sent.
-- That is the number of the last row of the real-time log that the flights in PostgreSQL reflect. So these are the
-- flights that the next export must send.
-- Nullable: none
-- Runs after: realtime/views.sql

select
    id,
    -- This tells the flight as it is now from the same flight at an earlier export.
    id || ' ' || last_number as version,
    first_number,
    last_number
from memory.observations.flights
where last_number > $last_sent
order by first_number
