-- One row per day type that is written, in the order of their first dates.
-- Nullable: none
-- Runs after: formats/netex/write/listings/macros.sql

from written_day_types($has_dated_journeys::boolean) order by first_date, id
