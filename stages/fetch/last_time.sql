-- One row: the last departure or arrival that a dump lists, in milliseconds. It is null if the dump lists none.
-- Nullable: instant

select epoch_ms(max(if(side = 'arrival', arrives_at, departs_at))) as instant
from target.listings
