alter table netex_destinations alter via_ids type varchar[] using coalesce(string_split(via_ids, chr(10)), []);
comment on column netex_destinations.via_ids is 'The displays of its vias';
