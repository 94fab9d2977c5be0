-- One row per kind of thing that Nordic NeTEx has no place for.

select 'platform codes and wheelchair access of quays that are left to the register' as what, count(*) as total
from placed_stops, dataset
where coalesce(platform_code, wheelchair_access) is not null and not (has_own_stops and is_describable)
