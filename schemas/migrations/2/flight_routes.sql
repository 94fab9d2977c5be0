alter table flight_routes drop column stops;
comment on column flight_routes.airports is 'The stops of its chains';
