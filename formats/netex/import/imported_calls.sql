-- One row per passing time that points at a stop of its journey's pattern. One that names no stop is at the next one.

with patterns as (
    select distinct on (id) id, row_id from source.netex_patterns order by id, version desc, row_id
),

texts as (
    select distinct on (id) * from source.netex_destinations where front_text is not null order by id, rowid
),

vias as (
    select texts.id, list(via.front_text order by position) as via_texts
    from texts, unnest(texts.via_ids) with ordinality as named (via_id, position)
    join texts as via on via.id = via_id
    group by all
),

signs as (
    select id, [front_text] || coalesce(via_texts, []) as sign from texts left join vias using (id)
),

times as (
    select journey_row_id, arrival, departure, patterns.row_id as pattern_row_id, coalesce(pattern_stop_id, concat('#', position)) as stop_key
    from source.netex_passing_times
    join source.netex_journeys on netex_journeys.row_id = journey_row_id
    join patterns on patterns.id = pattern_id
)

select journey_row_id as journey_key, position, stop_point_id as stop_id, arrival, departure, can_board, can_alight, request_method, sign
from times
join (select *, unnest([id, concat('#', position)]) as stop_key from source.netex_pattern_stops) using (pattern_row_id, stop_key)
left join signs on signs.id = destination_id
