-- One row per departure or arrival of the dump that the user's fixes have changed: as the feed `listed` it, and as it
-- was `fixed`, which is null if it was deleted. `target.listings` has the dump without the fixes.
-- One of two identical rows may be deleted, so an event that the fixed dump still has is left out.
-- `previousTurn` is when its flight last had such an event on a leg to the same airport, and `nextTurn` when it next
-- has one on a leg from the same airport. Both are at most a day away.
-- `hasTwin` says that the fixed dump has another row for the same leg of that flight, within three hours.
-- Nullable: fixed, otherEnd
-- Runs after: realtime/plan/fixed_listings.sql

with listed as (
    select
        *,
        greatest(aimed - 86400000, max(aimed) over earlier) as previousTurn,
        least(aimed + 86400000, min(aimed) over later) as nextTurn
    from events_in('target.listings')
    window
        earlier as (
            partition by flight, kind, destination
            order by aimed
            range between unbounded preceding and 1 preceding
        ),
        later as (
            partition by flight, kind, origin
            order by aimed
            range between 1 following and unbounded following
        )
)

select
    listed.kind,
    previousTurn,
    nextTurn,
    exists (
        from events_in('fixed_listings') as twin
        where (twin.flight, twin.origin, twin.destination) = (listed.flight, listed.origin, listed.destination)
            and twin.kind = listed.kind
            and twin.row_id != listed.row_id
            and abs(twin.aimed - listed.aimed) <= 3 * 3600000
    ) as hasTwin,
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
from listed
semi join touched_rows using (row_id)
left join events_in('fixed_listings') as fixed using (row_id, kind)
where not exists (
    from events_in('fixed_listings') as kept
    where (kept.flight, kept.airport, kept.kind) = (listed.flight, listed.airport, listed.kind)
        and kept.aimed = listed.aimed
        and (fixed.row_id is null or (kept.isCancelled = listed.isCancelled and kept.otherEnd = listed.otherEnd))
)
order by row_id
