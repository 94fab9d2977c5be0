-- One row per text on a sign.
-- Nullable: target.destinations

from destinations order by id
