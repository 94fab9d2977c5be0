-- The views that the readers of a timetable share. They last as long as the connection.
-- Runs after: none

-- The last part of an id, such as 12 of RUT:Line:12.
create or replace temp macro local_part(id) as split_part(id, ':', -1);

-- One row per stop, with its station. That is its stop place, or else one that is made up for its quay.
create or replace temp view placed_stops as
select
    *,
    case
        when stop_place_id is not null then stop_place_id
        when is_national(quay_id) then concat(id[1:3], ':StopPlace:at-', national_codespace(), '-', local_part(quay_id))
        else regexp_replace(coalesce(quay_id, id), ':\w+:', ':StopPlace:at-')
    end as station_id,
    -- A national quay without a position is left to the register, and a delivery does not describe it.
    latitude is not null or is_national(quay_id) is not true as is_describable
from stops;

-- One row per line and stop that it calls at.
create or replace temp view line_stops as
select distinct
    line_id,
    stop_id
from pattern_stops
join patterns on patterns.id = pattern_id;

-- One row per journey, with its line. It is run by the line's operator, unless it has its own.
create or replace temp view line_journeys as
select
    journeys.*,
    line_id,
    coalesce(journeys.operator_id, lines.operator_id) as run_by
from journeys
join patterns on patterns.id = pattern_id
join lines on lines.id = line_id;

-- One row per call of a pattern, with what the sign shows. A text holds from the stop that names it until the next.
create or replace temp view pattern_signs as
select
    pattern_id,
    position,
    last_value(destination_id ignore nulls) over (partition by pattern_id order by position) as shown_id
from pattern_stops;

-- A table of the whole timetable, even where an excerpt hides it behind a temporary table of the same name.
-- The timetable is that of the store `target`, unless `inTimetable` has named another.
create or replace temp macro whole_table(name) as table
from query_table(concat(coalesce(getvariable('timetable_store'), 'target'), '.', name));
