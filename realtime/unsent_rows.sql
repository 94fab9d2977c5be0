-- One row: which rows of the real-time log an export must still send to PostgreSQL. The last row on that server has the
-- number $number and the digest $digest. If our row of that number has another digest, the server has another log.
-- Nullable: first_unsent, last_number, is_other_log

select
    min(number) filter (number > $number) as first_unsent,
    max(number) as last_number,
    bool_or(number = $number and digest is distinct from $digest::varchar) as is_other_log
from memory.observations.log
where number >= $number
