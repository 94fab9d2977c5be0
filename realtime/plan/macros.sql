-- Whether a journey of the plan is one that Avinor can speak of, which it does by flight number.
-- Runs after: none

create or replace temp macro is_numbered_flight(mode, public_code) as mode = 'air' and public_code is not null;
