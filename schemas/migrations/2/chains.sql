alter table chains alter stops type varchar[] using string_split(stops, '-');
alter table chains alter timing type integer[] using string_split(timing, '-')::integer[];
comment on column chains.stops is 'Its airports, such as [BOO, RET, LKN]';
comment on column chains.timing is 'Seconds after the first departure of each take-off and landing';
