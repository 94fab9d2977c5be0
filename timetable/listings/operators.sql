-- One row per operator, in the order that the writers write them. An operator is a company that runs journeys.
-- Nullable: target.operators

from operators order by id
