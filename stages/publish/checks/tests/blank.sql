-- No coming date is without flights, and no airport in use is without departures or without arrivals.
-- It needs no earlier delivery. A cancelled flight counts as a flight, and the last date is left out, since the feed's
-- window ends within it.
-- Nullable: none

with dates as (
    select
        departs_at::date as date,
        count(*) as legs
    from checks.offered
    group by all
),

-- A few stray flights far ahead are no promise of data up to there, unless the delivery needs them for its reach.
coming as (
    select
        unnest(
            range(
                now::date + 1,
                greatest(
                    max(date) filter (legs > handful),
                    least(max(date), (now + min_reach * (asked_until - now))::date)
                ),
                interval 1 day
            )
        )::date as date,
        handful
    from dates, checks.terms
    group by now, asked_until, min_reach, handful
    having max(legs) > handful
),

airports as (
    select
        iata as subject,
        date,
        handful,
        -- Each hub has over 6% of a day's legs. With nothing else to go by, it is expected to have half of that.
        hub_rank >= 2
            and 0.03 * legs > handful
            and date in (select date from checks.comparisons where basis = 'itself') as is_needed,
        (select count(*) from checks.offered where origin = iata and departs_at::date = date) as departures,
        (select count(*) from checks.offered where destination = iata and departs_at::date = date) as arrivals
    from coming
    join dates using (date)
    cross join source.airports
    left join source.airport_periods using (iata)
    where is_covered
        and date between coalesce(valid_from, date) and coalesce(valid_to, date)
)

select
    'network' as subject,
    date,
    'It has no flights at all' as fault
from coming
anti join dates using (date)

union all

select
    subject,
    date,
    case
        when arrivals > 0 then concat('Flights go to the airport ', subject, ', but none leave it,')
        when departures > 0 then concat('Flights leave the airport ', subject, ', but none go to it,')
        else concat('The hub airport ', subject, ' has no flights')
    end as fault
from airports
where least(departures, arrivals) = 0
-- One date that is surely wrong refuses the delivery, and the refusal then names every date with the same fault.
qualify bool_or(departures + arrivals > handful or is_needed) over (partition by subject, fault)
order by all
