-- One row per journey of one side as a traveller meets it, with hashes of its stops, times and details.
-- A journey of the day before that leaves after midnight is the same as one of this day, so its times count from the day that it leaves.
-- DuckDB is very slow to write a 128-bit number in decimal, hence hex().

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

described as (
    select
        journeys.id, journeys.public_code as code, line_id, is_chosen, lines.name as line_name, line.short_id as line,
        operator.short_id as operator, operators.name as operator_name, calendar_key, shapes.*, times_key,
        leaves // 86400 as days_later,
        leaves % 86400 as start,
        ends - leaves + start as finish,
        json_object(
            'line', line.short_id,
            'journey name', compared('journey name', journeys.name),
            'route name', compared('route name', patterns.name),
            'direction', direction,
            'mode', journeys.mode,
            'submode', compared('submode', nullif(journeys.submode, 'unknown')),
            'operator', if(journeys.operator_id is null, null, operator.short_id),
            'first wait', nullif(first_wait, 0) || ' s',
            'last wait', nullif(last_wait, 0) || ' s'
        ) as details
    from timed_journeys as journeys
    join shapes using (pattern_id)
    join patterns on patterns.id = pattern_id
    join lines on lines.id = line_id
    join operators on operators.id = coalesce(journeys.operator_id, lines.operator_id)
    join memory.short_ids as line on line.id = line_id
    join memory.short_ids as operator on operator.id = operators.id
)

select
    getvariable('side'), id, code, line_id, line_name, operator, operator_name, pattern_id, calendar_key, days_later, start, details,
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
