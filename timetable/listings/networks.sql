-- One row per network, in the order that the writers write them. A network is a group of lines under one authority.
-- Nullable: target.networks

from networks order by id
