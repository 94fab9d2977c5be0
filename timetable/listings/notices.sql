-- One row per notice, in the order that the writers write them. A notice is a text for travellers, as "Book ahead".
-- Nullable: target.notices

from notices order by id
