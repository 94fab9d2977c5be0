-- One row per text that a vehicle's destination sign shows, in the order that the writers write them.
-- Nullable: target.destinations

from destinations order by id
