-- One row per airport that the status feed does not cover, with the flights to and from it that lack their other end.
-- The feed has a row for each end of a leg. If one end is at such an airport, the row that is left is in dropped_rows,
-- with that airport as `detail`. listings has the row's flight.
-- Nullable: none

select
    detail as airport,
    count(*) as rows,
    list_sort(list(distinct concat(airline, flight_number))) as flights
from target.dropped_rows
join target.listings using (row_id)
where reason = 'not_covered'
group by all
order by rows desc, airport
