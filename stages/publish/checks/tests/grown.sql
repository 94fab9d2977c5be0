-- No subject has too many more legs than expected, or lists too many twice.
-- Nullable: shift, checks.subjects

from checks.too_many(new, max_new, not is_quiet)
order by subject, date, basis, type
