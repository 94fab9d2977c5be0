-- One row: the first row of stop_times.txt that has more values than the header and names no known trip, if any.
-- Its values may have moved to other columns, so nothing says which trip lacks a stop.
-- `surplus` is a row's first value beyond the header's last column.
-- Nullable: row_number

select min(row_number) as row_number
from source.gtfs_stop_times
anti join source.gtfs_trips using (trip_id)
where surplus is not null
