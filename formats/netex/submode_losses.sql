-- One row for the submodes that neither profile is written with. `$submodes` are those that are.

select 'submodes that the profile lacks' as what, count(*) as total
from (select submode, gtfs from lines union all select submode, null from journeys)
where submode not in (select unnest(string_split($submodes, ' '))) and submode not in ('unknown', 'undefined') and (gtfs ->> 'route_type') is null
