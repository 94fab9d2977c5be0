-- One row: the last departure or arrival that a dump lists, in milliseconds. It is null if the dump lists none.
-- listings has each row of the dump as a leg. `side` is 'arrival' for an arrival of the status feed, and any other row
-- counts by its departure.
-- Nullable: instant

select epoch_ms(max(if(side = 'arrival', arrives_at, departs_at))) as instant
from target.listings
