-- One row per thing whose absence from a dump does not mean that it is gone. There are two kinds:
-- an airport that has no file, where the others have one each, as "HAU";
-- and the end of a leg that the status feed lists without its other end, as "WF800 BOO 2026-01-12".
-- target.listings has every row of the feed as a leg. In the status feed, a row is one `side`: departure or arrival.
-- Runs after: none

select iata as unseen
from source.airports
where (select count(distinct airport) from source.dump_files) > 1
    and not exists (from source.dump_files where upper(airport) = iata)
    and not exists (from target.listings where origin = iata)

union

select
    concat_ws(
        ' ',
        airline || flight_number,
        if(side = 'departure', origin, destination),
        coalesce(departs_at, arrives_at)::date
    )
from target.listings
semi join (from target.dropped_rows where reason = 'no_partner') using (row_id)
order by unseen
