-- One row per subject in `recent_log` that is no flight of Avinor's, with the digest and time of its last row.
-- `recent_log` is the latest days of the real-time log. A subject names what a row is about, such as one call of a
-- trip. The digest is a hash of what the source said, by which a restarted recorder can tell whether that has changed.
-- Nullable: none
-- Runs after: observations.log as recent_log

select
    subject,
    arg_max(digest, number) as digest,
    epoch_ms(arg_max(observed_at, number)) as observed_at
from recent_log
where flight is null
group by subject
