-- No flight goes to or from an airport that Avinor's feed does not cover.
-- severity: warning
-- Nullable: none

-- The status feed has a row for each end of a leg. If one end is at such an airport, the row that is left is in
-- dropped_rows, with that airport as `detail`.
with half_legs as (
    select
        detail as airport,
        count(*) as row_count,
        list_sort(list(distinct concat(airline, flight_number))) as flights
    from target.dropped_rows
    join target.listings using (row_id)
    where reason = 'not_covered'
    group by all
)

select
    airport as subject,
    row_count,
    concat('The feed does not cover ', airport, ': ', sign, '.') as message
from target.large_gaps($least)
where is_covered is not true
    -- The second query has such an airport, with the names of its flights.
    and not (is_status_feed and is_absent)

union all

select
    airport as subject,
    row_count,
    concat(
        'The feed does not cover ', airport, ', so ', counted(row_count, 'leg'), ' to and from it cannot be ',
        'completed: ', listed(flights, 8), '. The setting extraFlights can add them.'
    ) as message
from half_legs
order by row_count desc, subject, message
