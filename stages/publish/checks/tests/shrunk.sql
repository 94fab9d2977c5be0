-- No subject lacks too many of its expected legs.
-- Nullable: shift, checks.subjects

-- Small airports may rest on quiet days, so those are not summed.
from checks.too_many(missing, max_missing, not is_quiet)
order by subject, date, basis, type
