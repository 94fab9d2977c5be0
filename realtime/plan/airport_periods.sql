-- One row per airport with dates of validity and span of time, with the site that the airport is at then.
-- A site is the last part of a stop's id, such as BOO, or BOO-9003 after a move. The times are in milliseconds.
-- Nullable: none

select
    iata as code,
    site,
    epoch_ms(starts_at) as startsAt,
    epoch_ms(ends_at) as endsAt
from source.airport_periods
order by iata, starts_at
