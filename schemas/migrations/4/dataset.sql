-- Before format 4, only its legs showed that a timetable was made from flights.
alter table dataset add is_flights boolean default false;
alter table dataset alter is_flights set not null;
comment on column dataset.is_flights is 'Whether it is made from Avinor''s flights, and so has legs and chains';

update dataset
set is_flights = exists (
    from duckdb_tables
    where database_name = current_database() and schema_name = current_schema() and table_name = 'legs'
);
