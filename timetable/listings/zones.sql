-- One row per tariff zone, in the order that the writers write them.
-- Nullable: target.zones

from zones order by id
