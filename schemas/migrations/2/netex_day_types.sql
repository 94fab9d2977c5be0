alter table netex_day_types alter days_of_week type varchar[] using regexp_extract_all(days_of_week, '\S+');
