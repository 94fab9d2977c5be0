-- One row per date that has a dated journey.
-- Nullable: none
-- Runs after: formats/netex/write/listings/macros.sql

select distinct date from written_dated_journeys() order by date
