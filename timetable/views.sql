-- What the readers of a timetable share. They last as long as the connection.

create or replace temp macro local_part(id) as split_part(id, ':', -1);

-- A stop that belongs to no stop place has one of its own.
create or replace temp view placed_stops as
select
    *,
    coalesce(
        stop_place_id,
        if(
            is_national(quay_id),
            concat(id[1:3], ':StopPlace:at-', national_codespace(), '-', local_part(quay_id)),
            regexp_replace(coalesce(quay_id, id), ':\w+:', ':StopPlace:at-')
        )
    ) as station_id,
    latitude is not null or is_national(quay_id) is not true as is_describable
from stops;

create or replace temp view line_stops as
select distinct
    line_id,
    stop_id
from pattern_stops
join patterns on patterns.id = pattern_id;

-- A journey has its line's operator, unless it has its own.
create or replace temp view line_journeys as
select
    journeys.*,
    line_id,
    coalesce(journeys.operator_id, lines.operator_id) as run_by
from journeys
join patterns on patterns.id = pattern_id
join lines on lines.id = line_id;

-- A sign holds from the stop that names it until another is named.
create or replace temp view pattern_signs as
select
    pattern_id,
    position,
    last_value(destination_id ignore nulls) over (partition by pattern_id order by position) as shown_id
from pattern_stops;
