-- One row per notice.
-- Nullable: target.notices

from notices order by id
