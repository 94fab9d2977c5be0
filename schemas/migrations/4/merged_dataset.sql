-- A merge has a copy of each input's dataset row. Before format 4, only the input's format showed that it was flights.
alter table merged_dataset add is_flights boolean default false;
alter table merged_dataset alter is_flights set not null;
comment on column merged_dataset.is_flights is 'Whether it is made from Avinor''s flights, and so has legs and chains';

update merged_dataset
set is_flights = file in (select file from merged_inputs where format = 'avinor');
