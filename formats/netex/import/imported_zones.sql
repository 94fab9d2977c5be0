-- One row per TariffZone or FareZone of the delivery. Of several with one id, the first counts.
-- `gtfs` is JSON with the zone's id in GTFS, which our own NeTEx keeps for a zone that came from there.

select distinct on (id)
    id,
    name,
    gtfs
from source.netex_zones
order by id, rowid
