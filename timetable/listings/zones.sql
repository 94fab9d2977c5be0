-- One row per tariff zone.
-- Nullable: target.zones

from zones order by id
