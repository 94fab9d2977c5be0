-- One row per block.
-- Nullable: target.blocks

from blocks order by id
