-- One row: which rows of the log a server lacks. Its last row has the number $number and the digest $digest.
-- Nullable: first_unsent, last_number, is_other_log

select
    min(number) filter (number > $number) as first_unsent,
    max(number) as last_number,
    bool_or(number = $number and digest is distinct from $digest::varchar) as is_other_log
from memory.observations.log
where number >= $number
