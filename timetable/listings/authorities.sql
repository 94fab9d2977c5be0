-- One row per authority, in the order that the writers write them. An authority is the body behind a network of lines.
-- Nullable: target.authorities

from authorities order by id
