-- One row per link, which is the way from one stop to the next. `placed_links` adds `start` and `finish`: the positions
-- of the quays at its ends.
-- Nullable: target.links, start[], finish[]
-- Runs after: timetable/listings/macros.sql

from placed_links() order by id
