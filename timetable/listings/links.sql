-- One row per link, with the positions of the quays at its ends.
-- Nullable: target.links, start[], finish[]
-- Runs after: timetable/listings/macros.sql

from placed_links() order by id
