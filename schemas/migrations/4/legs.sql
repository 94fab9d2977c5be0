-- Before format 4, the SQL of the flight stages had these two values written into it.
create table flight_dataset (codespace varchar not null, time_zone varchar not null);
insert into flight_dataset values ('AVI', 'Europe/Oslo');
comment on table flight_dataset is 'One row: what the flight stages need to know of the timetable before it has its row in dataset.';
comment on column flight_dataset.codespace is 'The first part of every id';
comment on column flight_dataset.time_zone is 'The zone of all dates and passing times';
