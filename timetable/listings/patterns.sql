-- One row per pattern, line by line.
-- Nullable: target.patterns

from patterns order by line_id, id
