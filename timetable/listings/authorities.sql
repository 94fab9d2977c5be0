-- One row per authority.
-- Nullable: target.authorities

from authorities order by id
