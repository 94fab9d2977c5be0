-- Describes one of the two timetables that `diff` compares. $side says which: 'old' or 'new'.
-- Stores one row per field of each stop, line and organisation, and of the timetable as a whole.
-- A `short_id` is what the two sides' objects are matched by. chosen_journeys has those that pass the user's filter.
-- In the steps whose names end in `_fields`, each column but `id` is a field. A column of the timetable that is not
-- named here comes along with `*`, and so is compared as it is, under its own name.
-- Runs after: timetable/compare/notice_texts.sql, timetable/compare/stop_transfers.sql

-- Turns a row of a `_fields` step into one row for each of its fields, with the value as text.
create temp macro one_row_per_field(step) as table
from (select columns(*)::varchar from query_table(step))
unpivot include nulls (value for field in (columns(* exclude (id))));

create temp macro position_text(latitude, longitude) as round(latitude, 7) || ', ' || round(longitude, 7);

insert into memory.objects by name
with chosen as (
    select distinct
        line_id,
        pattern_id,
        run_by
    from line_journeys
    where id in (from chosen_journeys)
),

station_details as (
    select
        * exclude (latitude, longitude, url, gtfs),
        position_text(latitude, longitude) as position,
        url as web_address
    from stop_places
),

-- A station's fields count among those of its stops, with `station_` in front.
stations as (
    select columns('(.*)') as 'station_\1' from station_details
),

stop_zones as (
    select
        zone_ids,
        string_agg(short_id, ', ' order by short_id) as zones,
        string_agg(name, ', ' order by short_id) as zone_names
    from (
        select
            zone_ids,
            unnest(zone_ids) as id
        from (select distinct zone_ids from stops)
    )
    left join zones using (id)
    left join side_short_ids using (id)
    group by all
),

-- placed_stops gives a made-up station_id to a stop that has no stop place. That counts only if the timetable
-- `has_own_stops`, which means that it describes its stops itself and does not leave them to a stop register.
stops_at_stations as (
    select
        placed_stops.* replace (if(has_own_stops, station_id, stop_place_id) as station_id),
        if(
            has_own_stops,
            arg_min(coalesce(stop_place_name, name), id) over (partition by placed_stops.station_id),
            null
        ) as station_name
    from placed_stops
    cross join dataset
),

stop_fields as (
    select
        stop.* exclude (
            source_id, quay_id, stop_place_id, stop_place_name, latitude, longitude, platform_code, url, zone_ids, gtfs,
            station_id, is_describable
        ),
        quay_id as quay,
        position_text(latitude, longitude) as position,
        platform_code as platform,
        url as web_address,
        -- The timetable's own codespace plays no part, since a merge's delivery may be read back under another.
        case
            when is_national(stop.station_id) then stop.station_id
            when split_part(stop.station_id, ':', 1) = split_part(stop.id, ':', 1) then local_part(stop.station_id)
            else coalesce((select short_id from side_short_ids where id = stop.station_id), stop.station_id)
        end as station,
        stations.* exclude (station_id),
        zones,
        zone_names,
        nullif(concat_ws('; ', at_quay.transfers, at_station.transfers), '') as transfers,
        nullif(concat_ws('; ', at_quay.terms, at_station.terms), '') as transfer_terms
    from stops_at_stations as stop
    left join stations on stations.station_id = stop_place_id
    left join stop_zones using (zone_ids)
    left join stop_transfers as at_quay on at_quay.place_id = quay_id
    left join stop_transfers as at_station on at_station.place_id = stop_place_id
),

line_fields as (
    select
        lines.* exclude (source_id, public_code, operator_id, network_id, url, notice_ids, gtfs) replace (
            nullif(submode, 'unknown') as submode,
            upper(colour) as colour,
            upper(text_colour) as text_colour
        ),
        public_code as code,
        url as web_address,
        operator.short_id as operator,
        networks.name as network,
        authority.short_id as authority,
        notices
    from lines
    join networks on networks.id = network_id
    join side_short_ids as operator on operator.id = operator_id
    join side_short_ids as authority on authority.id = authority_id
    left join notice_texts using (notice_ids)
),

operator_fields as (
    select
        * exclude (url, gtfs),
        url as web_address
    from operators
),

authority_fields as (
    select
        * exclude (url, gtfs),
        url as web_address
    from authorities
),

timetable_fields as (
    select
        '' as id,
        nullif(time_zone, '') as time_zone,
        nullif(lower(language), 'und') as language
    from dataset
),

fields as (
    from one_row_per_field('stop_fields') cross join (select 'stop' as kind)
    union all
    from one_row_per_field('line_fields') cross join (select 'line' as kind)
    union all
    from one_row_per_field('operator_fields') cross join (select 'operator' as kind)
    union all
    from one_row_per_field('authority_fields') cross join (select 'authority' as kind)
    union all
    from one_row_per_field('timetable_fields') cross join (select 'timetable' as kind)
),

-- An object is chosen if a chosen journey uses it.
objects as (
    select
        'stop' as kind,
        id,
        name,
        id in (select stop_id from pattern_stops semi join chosen using (pattern_id)) as is_chosen,
        not (has_own_stops and is_describable) as is_left_to_register
    from placed_stops
    cross join dataset

    union all by name

    select
        'line' as kind,
        id,
        name,
        id in (select line_id from chosen) as is_chosen
    from lines

    union all by name

    select
        'operator' as kind,
        id,
        name,
        id in (select run_by from chosen) as is_chosen
    from operators

    union all by name

    select
        'authority' as kind,
        id,
        name,
        id in (
            select authority_id
            from networks
            join lines on network_id = networks.id
            where lines.id in (select line_id from chosen)
        ) as is_chosen
    from authorities

    union all by name

    select
        'timetable' as kind,
        '' as id,
        '' as name,
        true as is_chosen
),

-- Stop points at one quay may have one short id. The first then stands for them all.
first_objects as (
    select distinct on (kind, short_id)
        objects.*,
        coalesce(short_id, '') as short_id
    from objects
    left join side_short_ids using (id)
    order by kind, short_id, id
)

select
    $side as side,
    kind,
    short_id,
    id,
    name,
    field,
    value,
    -- An empty field mostly means that there is none. In these cases it only means that this side does not say.
    case
        when value is not null then true
        when kind = 'timetable' or field = 'station_position' then false
        when is_left_to_register
            then not (starts_with(field, 'station') or field in ('position', 'platform', 'wheelchair_access'))
        else true
    end as is_known,
    is_chosen
from fields
join first_objects using (kind, id)
where is_compared(kind, field)
