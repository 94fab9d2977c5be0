-- One row per subject in `recent_log` that is no flight of Avinor's, with the digest and time of its last row.
-- Nullable: none
-- Runs after: observations.log as recent_log

select
    subject,
    arg_max(digest, number) as digest,
    epoch_ms(arg_max(observed_at, number)) as observed_at
from recent_log
where flight is null
group by subject
