-- One row per operator.
-- Nullable: target.operators

from operators order by id
