-- One row per journey of one side as a traveller meets it, with hashes of its stops, times and details.
-- A journey of the day before that leaves after midnight is the same as one of this day, so its times count from the
-- day that it leaves. DuckDB is very slow to write a 128-bit number in decimal, hence hex().

create temp table routes as
with shapes as (
    select
        pattern_id,
        count(*) as stops,
        arg_min(stop, position) as first_stop,
        arg_max(stop, position) as last_stop,
        hex(bit_xor(md5_number(concat(position, ' ', stop)))) as stops_key,
        hex(bit_xor(md5_number(concat(position, ' ', details)))) as calls_key
    from memory.calls
    where side = getvariable('side')
    group by all
),

-- GTFS has a line's journeys of another type as a route apart, named after the line and the type.
wholes as (
    select
        part.id as line_id,
        whole.id as whole_id,
        whole.mode as whole_mode
    from lines as part
    join lines as whole
        on concat(whole.gtfs ->> 'route_id', '-', part.gtfs ->> 'route_type') = (part.gtfs ->> 'route_id')
)

select
    shapes.*,
    used.operator_id as own_operator_id,
    line_id,
    lines.name as line_name,
    line.short_id as line,
    lines.mode as route_mode,
    coalesce(whole_mode, lines.mode) as line_mode,
    operator.short_id as operator,
    operators.name as operator_name,
    patterns.name as route_name,
    direction
from (
    select distinct
        pattern_id,
        operator_id
    from journeys
) as used
join shapes using (pattern_id)
join patterns on patterns.id = pattern_id
join lines on lines.id = line_id
join operators on operators.id = coalesce(used.operator_id, lines.operator_id)
left join wholes using (line_id)
join memory.short_ids as line on line.id = coalesce(whole_id, line_id)
join memory.short_ids as operator on operator.id = operators.id;

insert into memory.described_journeys
with described as (
    select
        id,
        public_code as code,
        routes.*,
        is_chosen,
        calendar_key,
        times_key,
        leaves // 86400 as days_later,
        leaves % 86400 as start,
        ends - leaves + start as finish,
        json_object(
            'line',
            line,
            'journey name',
            compared('journey name', journeys.name),
            'route name',
            compared('route name', route_name),
            'direction',
            direction,
            'mode',
            nullif(coalesce(journeys.mode, route_mode), line_mode),
            'submode',
            compared('submode', nullif(journeys.submode, 'unknown')),
            'operator',
            if(journeys.operator_id is null, null, operator),
            'first wait',
            nullif(first_wait, 0) || ' s',
            'last wait',
            nullif(last_wait, 0) || ' s',
            'journey description',
            compared('journey description', description),
            'journey wheelchair access',
            compared('journey wheelchair access', wheelchair_access),
            'bicycles',
            gtfs ->> 'bikes_allowed',
            'block',
            compared('block', block),
            'private code',
            compared('private code', private_code),
            'key values',
            compared('key values', key_values::varchar),
            'notices',
            compared('notices', notices)
        ) as details
    from timed_journeys as journeys
    join routes
        on routes.pattern_id = journeys.pattern_id
        and own_operator_id is not distinct from operator_id
    left join (
        select
            id as block_id,
            coalesce(private_code, id) as block
        from blocks
    ) using (block_id)
    left join notice_texts using (notice_ids)
)

select
    getvariable('side'),
    id,
    code,
    line_id,
    line_name,
    operator,
    operator_name,
    pattern_id,
    calendar_key,
    days_later,
    start,
    details,
    md5_number(to_json((code, stops_key, start, times_key, calls_key, details))),
    -- Ways to tell that two are one journey, surest first. Without a public code, one of its ends must have stayed.
    [
        hash(to_json((code, stops_key, start, times_key, line))),
        hash(to_json((code, stops_key, start, times_key))),
        hash(to_json((code, stops_key, line))),
        hash(to_json((code, stops_key))),
        hash(coalesce(code, concat(' ', first_stop, ' ', start))),
        hash(coalesce(code, concat(' ', last_stop, ' ', finish)))
    ],
    is_chosen
from described
