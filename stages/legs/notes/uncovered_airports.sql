-- One row per airport that the status feed does not cover, with the flights to and from it that lack their other end.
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
