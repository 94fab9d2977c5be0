-- The airports table has every airport in Norway that has scheduled flights.
-- severity: warning
-- Nullable: none

-- $abroad has the codes that data/cities.csv knows to be abroad. Any other code that the table lacks is taken to be
-- new, if a flight joins it to an airport that the table has. The feeds may list a leg more than once.
with dropped_legs as (
    select
        airline,
        concat(airline, flight_number) as flight,
        origin,
        destination,
        departs_at,
        arrives_at
    from target.dropped_rows
    join target.listings using (row_id)
    where reason = 'unlisted_airport'
        and service_type = 'J'
        and origin != destination
    group by all
    having bool_or(is_cancelled) is not true
),

leg_ends as (
    select
        airline,
        flight,
        unnest([origin, destination]) as airport,
        unnest([destination, origin]) as other_end,
        unnest([coalesce(departs_at, arrives_at), coalesce(arrives_at, departs_at)]) as called_at
    from dropped_legs
),

unknown_ends as (
    select
        leg_ends.*,
        timezone(time_zone, called_at::timestamptz)::date as date,
        other_end in (select iata from source.airports) as is_other_end_listed
    from leg_ends
    cross join target.flight_dataset
    where airport not in (select iata from source.airports)
        and not list_contains($abroad::varchar[], airport)
),

-- A flight that lands at the airport and goes on is one flight, with two legs.
new_airports as (
    select
        airport,
        list_sort(list(distinct airline)) as airlines,
        list_sort(list(distinct flight)) as flight_numbers,
        count(distinct (flight, date)) as flight_count,
        count(*) as leg_count,
        min(date) as first_date
    from unknown_ends
    group by airport
    having bool_or(is_other_end_listed)
)

select
    airport as subject,
    airlines,
    flight_numbers,
    flight_count,
    leg_count,
    first_date,
    concat(airport, ',SHORT_NAME,NAME,airport,0,LATITUDE,LONGITUDE,QUAY,STOP_PLACE,NO,yes') as row_to_add,
    concat(
        airport, ' looks like a new airport: ', listed(airlines, 5), if(len(airlines) = 1, ' has ', ' have '),
        counted(flight_count, 'flight'), ' there from ', first_date, ' (', listed(flight_numbers, 5), '; ',
        counted(leg_count, 'leg'), '). They are left out until you fill in this row and add it to the airports table: ',
        row_to_add
    ) as message
from new_airports
order by flight_count desc, subject
