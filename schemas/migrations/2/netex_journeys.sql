alter table netex_journeys alter day_type_ids type varchar[] using coalesce(string_split(day_type_ids, chr(10)), []);
comment on column netex_journeys.day_type_ids is 'Its DayTypeRefs';
