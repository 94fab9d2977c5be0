-- Describes each journey of one of the two timetables that `diff` compares. $side says which: 'old' or 'new'.
-- It stores one row per journey in memory.described_journeys, with hashes of its stops, times and other fields.
-- A journey that leaves at 25:00 on Monday is the same as one that leaves at 01:00 on Tuesday. So its `start` counts
-- from the day that it leaves, which is `days_later` than its operating date.
-- The hashes are kept as hex(), since DuckDB is very slow to write a 128-bit number in decimal.
-- Runs after: timetable/compare/calls.sql, timetable/compare/timings.sql

-- One row per pair of a pattern and a journey's own operator, with what the journeys of that pair have in common.
-- `own_operator_id` is null for journeys that are run by their line's operator.
-- `whole_id` and `whole_mode` are set for a line that our GTFS export split from another, and describe that other line.
create temp table routes as
with pattern_keys as (
    select
        pattern_id,
        arg_min(stop, position) as first_stop,
        arg_max(stop, position) as last_stop,
        hex(bit_xor(md5_number(concat(position, ' ', stop)))) as stops_key,
        hex(bit_xor(md5_number(concat(position, ' ', details)))) as calls_key
    from memory.calls
    where side = $side
    group by all
)

select
    pattern_keys.*,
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
join pattern_keys using (pattern_id)
join patterns on patterns.id = pattern_id
join lines on lines.id = line_id
join operators on operators.id = coalesce(used.operator_id, lines.operator_id)
left join split_lines using (line_id)
join side_short_ids as line on line.id = coalesce(whole_id, line_id)
join side_short_ids as operator on operator.id = operators.id;

-- In the step `journey_fields`, the struct `journey` holds what is needed to pair journeys. Every other column is a
-- field that `diff` compares, and goes into the JSON `details`. A column of the table journeys that is not named
-- here comes along with `*`, and so is compared as it is, under its own name.
insert into memory.described_journeys by name
with block_codes as (
    select
        id as block_id,
        coalesce(private_code, id) as block
    from blocks
),

journey_fields as (
    select
        {
            id: id,
            code: public_code,
            line_id: line_id,
            line_name: line_name,
            short_line_id: line,
            operator: operator,
            operator_name: operator_name,
            pattern_id: routes.pattern_id,
            first_stop: first_stop,
            last_stop: last_stop,
            stops_key: stops_key,
            calls_key: calls_key,
            times_key: times_key,
            calendar_key: calendar_key,
            days_later: leaves // 86400,
            start: leaves % 86400,
            finish: ends - leaves + leaves % 86400,
            is_chosen: is_chosen
        } as journey,
        line,
        journeys.name as journey_name,
        route_name,
        direction,
        nullif(coalesce(journeys.mode, route_mode), line_mode) as mode,
        nullif(journeys.submode, 'unknown') as submode,
        if(operator_id is null, null, operator) as operator,
        nullif(first_wait, 0) || ' s' as first_wait,
        nullif(last_wait, 0) || ' s' as last_wait,
        description as journey_description,
        wheelchair_access as journey_wheelchair_access,
        gtfs ->> 'bikes_allowed' as bicycles,
        block,
        journeys.* exclude (
            id, source_id, pattern_id, name, public_code, mode, submode, operator_id, description, wheelchair_access,
            block_id, notice_ids, gtfs,
            journey_id, leaves, ends, first_wait, last_wait, times_key, calendar_key, is_chosen
        ),
        notices
    from timed_journeys as journeys
    join routes
        on routes.pattern_id = journeys.pattern_id
        and own_operator_id is not distinct from operator_id
    left join block_codes using (block_id)
    left join notice_texts using (notice_ids)
),

described as (
    select
        journey.*,
        to_json(struct_pack(*columns(lambda field: field != 'journey' and is_compared('journey', field)))) as details
    from journey_fields
)

select
    $side as side,
    * exclude (short_line_id, first_stop, last_stop, stops_key, calls_key, times_key, finish),
    md5_number(to_json((code, stops_key, start, times_key, calls_key, details))) as content_key,
    -- The ways to tell that an old and a new journey are one, surest first. pair.sql tries one in each round.
    -- A journey without a public code must have kept its first or its last call.
    [
        hash(to_json((code, stops_key, start, times_key, short_line_id))),
        hash(to_json((code, stops_key, start, times_key))),
        hash(to_json((code, stops_key, short_line_id))),
        hash(to_json((code, stops_key))),
        hash(coalesce(code, concat(' ', first_stop, ' ', start))),
        hash(coalesce(code, concat(' ', last_stop, ' ', finish)))
    ] as likenesses
from described
