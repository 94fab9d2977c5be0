-- One row per kind of thing that EPIP has no place for.

select 'blocks' as what, count(*) as total from blocks
union all
select 'ids of dated journeys', count(*) from dated_journey_ids
union all
select unnest(['private codes of journeys', 'descriptions of journeys', 'wheelchair access of journeys']), unnest([count(private_code), count(description), count(wheelchair_access)])
from journeys
union all
select 'transfers that are forbidden, or for a line or one journey', count(*)
from transfers
where kind = 'forbidden' or (coalesce(from_line_id, to_line_id, from_journey_id, to_journey_id) is not null and (from_journey_id is null or to_journey_id is null))
union all
select 'guarantees, waits and priorities of transfers', count(*) from transfers where is_guaranteed or coalesce(longest_wait, priority) is not null
