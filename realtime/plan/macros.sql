-- Whether a journey is a flight with a flight number. Avinor's status feed names flights by number, so it can only be
-- matched to those.
-- Runs after: none

create or replace temp macro is_numbered_flight(mode, public_code) as mode = 'air' and public_code is not null;
