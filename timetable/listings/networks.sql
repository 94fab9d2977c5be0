-- One row per network.
-- Nullable: target.networks

from networks order by id
