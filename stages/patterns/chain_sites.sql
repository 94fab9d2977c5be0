-- One row per chain that calls at an airport with dates of validity, with the site of each of its calls.
-- A site is where an airport is for some dates. A flight that leaves TRD on the evening before BOO moves, and lands
-- after midnight, has the sites [TRD, BOO-9003]. A call's time is its departure, or its arrival if it is the last.
-- A chain is one flight on one date, and its `timing` has each take-off and landing in seconds after the first.

with calls as (
    select
        chain_id,
        concat(airline, flight_number) as flight,
        position,
        iata,
        departs_at + to_seconds(coalesce(timing[2 * position - 1], timing[-1])) as called_at,
        iata in (select iata from source.airport_periods) as has_periods
    from
        (
            from target.chains
            where list_has_any(stops, (select list(iata) from source.airport_periods))
        ),
        unnest(stops) with ordinality as call (iata, position)
),

-- The legs stage drops a leg that has no site. But legs may also come from a history, or from the user's own SQL.
placed as (
    select
        chain_id,
        position,
        case
            when not has_periods then calls.iata
            when site is not null then site
            else error(concat(
                flight, ' calls at ', calls.iata, ' on ', timezone(time_zone, called_at::timestamptz)::date,
                ', when the airport has no valid quay. See valid_from and valid_to in the airports table, or the ',
                'validity in the stop register.'
            ))
        end as call_site
    from calls
    left join source.airport_periods as periods
        on periods.iata = calls.iata
        and called_at >= starts_at
        and called_at < ends_at
    cross join target.flight_dataset
)

select
    chain_id,
    list(call_site order by position) as sites
from placed
group by chain_id
order by chain_id
