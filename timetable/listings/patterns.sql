-- One row per pattern, which is a sequence of stops on a line. The writers read them one line at a time.
-- Nullable: target.patterns

from patterns order by line_id, id
