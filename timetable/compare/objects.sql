-- One row per field of each stop, line and organisation of one side, and of its timetable as a whole.
-- Where stops are left to a register, a place that is not given is unknown, and not absent.

with chosen as (
    select distinct
        line_id,
        pattern_id,
        run_by
    from line_journeys
    where id in (from chosen_journeys)
),

own_stops as (
    select
        stops.*,
        has_own_stops,
        codespace || ':' as prefix,
        if(has_own_stops, station_id, stop_place_id) as station,
        if(
            has_own_stops,
            arg_min(coalesce(stop_place_name, name), stops.id) over (partition by station_id),
            null
        ) as station_name,
        round(place.latitude, 7) || ', ' || round(place.longitude, 7) as station_position,
        place.wheelchair_access as station_access,
        place.description as station_description,
        nullif(concat_ws('; ', at_quay.transfers, at_station.transfers), '') as transfers,
        nullif(concat_ws('; ', at_quay.terms, at_station.terms), '') as terms
    from placed_stops as stops
    left join stop_places as place on place.id = stop_place_id
    left join stop_transfers as at_quay on at_quay.place_id = quay_id
    left join stop_transfers as at_station on at_station.place_id = stop_place_id
    cross join dataset
),

organisations as (
    select
        'operator' as kind,
        *,
        id in (select run_by from chosen) as is_chosen
    from operators

    union all

    select
        'authority',
        *,
        id in (
            select authority_id
            from networks
            join lines on network_id = networks.id
            where lines.id in (select line_id from chosen)
        )
    from authorities
    where not list_contains(getvariable('skipped'), 'authority')
),

described as (
    select
        'stop' as kind,
        id,
        name,
        map {
            'name': name,
            'code': code,
            'quay': quay_id,
            'position': round(latitude, 7) || ', ' || round(longitude, 7),
            'station': if(starts_with(station, prefix), local_part(station), station),
            'station name': station_name,
            'station position': station_position,
            'station wheelchair access': station_access,
            'station description': station_description,
            'platform': platform_code,
            'wheelchair access': wheelchair_access,
            'zones': array_to_string(list_sort([local_part(zone) for zone in zone_ids]), ', '),
            'transfers': transfers,
            'transfer terms': terms,
            'description': description,
            'web address': url,
            'private code': private_code,
            'key values': key_values::varchar
        } as fields,
        ['station position']
            || if(
                has_own_stops and is_describable,
                [],
                [
                    'position',
                    'station',
                    'station name',
                    'station wheelchair access',
                    'station description',
                    'platform',
                    'wheelchair access'
                ]
            ) as optional,
        id in (
            select stop_id
            from pattern_stops
            semi join chosen using (pattern_id)
        ) as is_chosen
    from own_stops

    union all

    select
        'line',
        lines.id,
        lines.name,
        map {
            'name': lines.name,
            'code': public_code,
            'mode': mode,
            'submode': nullif(submode, 'unknown'),
            'colour': upper(colour),
            'text colour': upper(text_colour),
            'operator': operator.short_id,
            'network': networks.name,
            'authority': authority.short_id,
            'description': description,
            'web address': url,
            'private code': private_code,
            'key values': key_values::varchar,
            'notices': notices
        },
        [],
        lines.id in (select line_id from chosen)
    from lines
    join networks on networks.id = network_id
    join memory.short_ids as operator on operator.id = operator_id
    join memory.short_ids as authority on authority.id = authority_id
    left join notice_texts using (notice_ids)

    union all

    select
        kind,
        id,
        name,
        map {
            'name': name,
            'legal name': legal_name,
            'company number': company_number,
            'web address': url,
            'phone': phone
        },
        [],
        is_chosen
    from organisations

    union all

    select
        'timetable',
        '',
        '',
        map {'time zone': nullif(time_zone, ''), 'language': nullif(language, 'und')},
        ['time zone', 'language'],
        true
    from dataset
)

-- Stop points at one quay may go by one name.
select distinct on (kind, short_id, field)
    getvariable('side'),
    kind,
    coalesce(short_id, ''),
    id,
    name,
    field,
    value,
    value is not null or not list_contains(optional, field),
    is_chosen
from (
    select
        *,
        unnest(map_keys(fields)) as field,
        unnest(map_values(fields)) as value
    from described
)
left join memory.short_ids using (id)
order by kind, short_id, field, id
