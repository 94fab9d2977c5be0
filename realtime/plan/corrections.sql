-- One row per departure or arrival of the dump that the user's fixes have changed: as the feed `listed` it, and as it
-- was `fixed`, which is null if it was deleted. `target.listings` has the dump without the fixes.
-- One of two identical rows may be deleted, so an event that the fixed dump still has is left out.
-- Nullable: fixed, otherEnd
-- Runs after: realtime/plan/fixed_listings.sql

select
    listed.kind,
    {
        flight: listed.flight,
        airport: listed.airport,
        otherEnd: listed.otherEnd,
        aimed: listed.aimed,
        isCancelled: listed.isCancelled
    } as listed,
    if(
        fixed.row_id is null,
        null,
        {
            flight: fixed.flight,
            airport: fixed.airport,
            otherEnd: fixed.otherEnd,
            aimed: fixed.aimed,
            isCancelled: fixed.isCancelled
        }
    ) as fixed
from events_in('target.listings') as listed
semi join touched_rows using (row_id)
left join events_in('fixed_listings') as fixed using (row_id, kind)
where not exists (
    from events_in('fixed_listings') as kept
    where (kept.flight, kept.airport, kept.kind) = (listed.flight, listed.airport, listed.kind)
        and kept.aimed = listed.aimed
        and (fixed.row_id is null or (kept.isCancelled = listed.isCancelled and kept.otherEnd = listed.otherEnd))
)
order by row_id
