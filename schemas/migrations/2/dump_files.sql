create table borrowed_airports (airport varchar, cause varchar, fetched_at timestamp, starts_at timestamp, ends_at timestamp);
create table moved_rows (root_airport varchar, unique_id varchar, flight_id varchar, seconds integer);
