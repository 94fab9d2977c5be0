-- One row per airport whose file the fetch took from an earlier dump.
-- `moved` counts its rows whose times were changed, because the newer file of the leg's other airport has a new time.
-- Nullable: none

select
    airport,
    cause,
    strftime(fetched_at, '%xT%XZ') as fetchedAt,
    -- The whole delivery ends where the first of the borrowed files does.
    strftime(min(ends_at) over (), '%xT%XZ') as endsAt,
    (select count(*) from source.moved_rows where root_airport = airport) as moved
from source.borrowed_airports
order by airport
