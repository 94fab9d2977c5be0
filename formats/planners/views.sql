-- The views that the queries in limits.ts read. Each `label` names a row as the summary shows it.
-- Runs after: timetable/views.sql, formats/planners/written_modes.sql, formats/netex/journey_number.sql

-- The id by which the user knows a row: the one from GTFS input, or else the last part of its NeTEx id.
create or replace temp macro known_id(gtfs, field, id) as coalesce(gtfs ->> field, local_part(id));

-- One row per line. It `is_known` unless NeTEx output gives it neither a mode nor a submode.
create or replace temp view labelled_lines as
select
    id,
    is_known,
    concat(name, ' (', known_id(gtfs, 'route_id', id), ', route type ' || (gtfs ->> 'route_type'), ')') as label
from lines
join written_modes
    on written_modes.mode = lines.mode
    and written_modes.submode is not distinct from lines.submode;

-- One row per journey that has no known mode, although its line has one.
create or replace temp view journeys_of_unknown_mode as
select known_id(gtfs, 'trip_id', journey.id) as label
from line_journeys as journey
join written_modes
    on written_modes.mode = journey.mode
    and written_modes.submode is not distinct from journey.submode
where not is_known
    and line_id in (select id from labelled_lines where is_known);

-- One row per journey that has a number, and no integer for it in EPIP. The input's own key TripNr goes first.
create or replace temp view journeys_without_integer as
select
    id,
    [pair ->> 'value' for pair in (key_values::json[]) if (pair ->> 'key') = 'TripNr'][1] as own_number
from line_journeys
where if(
    own_number is null,
    public_code is not null and journey_number(public_code, run_by) is null,
    try_cast(own_number as integer) is null
);

-- One row per stop. It `is_placed` if the delivery or the national register has its position.
create or replace temp view labelled_stops as
select
    concat(name, ' (', known_id(gtfs, 'stop_id', id), ')') as label,
    latitude is not null or is_national(quay_id) is true as is_placed,
    is_describable
        and name != arg_min(coalesce(stop_place_name, name), id) over (partition by station_id) as has_own_name
from placed_stops;

-- One row per transfer. It `is_interchange` if it is between two journeys, and `is_connection` if it names only places.
create or replace temp view labelled_transfers as
with places as (
    select
        quay_id as place_id,
        concat(min(name), ' (', array_to_string(min(known_id(gtfs, 'stop_id', id), 3), ' and '), ')') as label
    from stops
    group by quay_id

    union all

    select
        stop_place_id,
        min(coalesce(stop_place_name, name))
    from stops
    group by stop_place_id
)

select
    transfers.*,
    from_journey_id is not null and to_journey_id is not null as is_interchange,
    coalesce(from_journey_id, to_journey_id, from_line_id, to_line_id) is null as is_connection,
    concat(here.label, ' to ', there.label) as label
from transfers
left join places as here on here.place_id = coalesce(from_quay_id, from_stop_place_id)
left join places as there on there.place_id = coalesce(to_quay_id, to_stop_place_id);

-- One row per transfer in one vehicle that is not from the last stop of one journey to the first of the next.
create or replace temp view seated_on_the_way as
with journey_ends as (
    select
        journeys.id,
        arg_min(quay_id, position) as first_quay_id,
        arg_max(quay_id, position) as last_quay_id
    from journeys
    join pattern_stops using (pattern_id)
    join stops on stops.id = stop_id
    where journeys.id in (select unnest([from_journey_id, to_journey_id]) from transfers where kind = 'stay_seated')
    group by journeys.id
)

select label
from labelled_transfers
join journey_ends as feeder on feeder.id = from_journey_id
join journey_ends as onward on onward.id = to_journey_id
where kind = 'stay_seated'
    and (from_quay_id != feeder.last_quay_id or to_quay_id != onward.first_quay_id);

-- One row per stop with a tariff zone that is not on its stop place, since other quays there have other zones.
-- `grouped_stops` has each stop's `id`, and a `part`: the stops of one station and part are one stop place.
create or replace temp macro stops_with_own_zones(grouped_stops) as table
select distinct id
from query_table(grouped_stops)
join placed_stops using (id)
where is_describable
qualify len(zone_ids) > 0
    and count(distinct coalesce(zone_ids, [])) over (partition by station_id, part) > 1;

-- Nordic NeTEx has a stop place for each set of modes that a station's quays have.
create or replace temp view nordic_parts as
with pattern_modes as (
    select distinct
        pattern_id,
        coalesce(journey.mode, lines.mode) as mode
    from line_journeys as journey
    join lines on lines.id = line_id
),

quay_modes as (
    select
        quay_id,
        list_sort(list(distinct written_mode)) as part
    from pattern_stops
    join stops on stops.id = stop_id
    join pattern_modes using (pattern_id)
    join written_modes using (mode)
    group by all
)

select
    id,
    part
from stops
join quay_modes using (quay_id)
where exists (from zones);

-- EPIP has a stop place in the file of each line.
create or replace temp view epip_parts as
select
    stop_id as id,
    line_id as part
from line_stops;

-- One row per journey and date on which any of its times is not what the clock on the wall then shows.
-- That happens only if the clocks change on that date, or later while the journey runs.
create or replace temp view journeys_off_the_clock as
with spans as (
    select
        journey_id,
        min(coalesce(departure, arrival)) as first_time,
        max(coalesce(arrival, departure)) as last_time
    from passing_times
    group by all
),

dates_near_a_change as (
    select
        date,
        time_zone,
        service_day_start(date, time_zone) as day_start
    from (select distinct date from day_type_dates), dataset, (select max(last_time) // 86400 + 1 as days from spans)
    where timezone(time_zone, day_start) != date
        or timezone(time_zone, day_start + to_hours(24 * days)) != date + days
),

-- Looking up a time zone is slow. Clocks change on a quarter of an hour, so it is done once for each quarter.
wrong_quarters as (
    select
        date,
        quarter
    from dates_near_a_change, (select distinct unnest([first_time, last_time]) // 900 as quarter from spans)
    where timezone(time_zone, date + to_seconds(900 * quarter)) != day_start + to_seconds(900 * quarter)
)

select concat(coalesce(public_code, known_id(gtfs, 'trip_id', id)), ' on ', date) as label
from dates_near_a_change
join dated_journeys using (date)
join spans using (journey_id)
join journeys on id = journey_id
where (date, first_time // 900) in (from wrong_quarters)
    or (date, last_time // 900) in (from wrong_quarters);
