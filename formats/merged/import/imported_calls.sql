-- One row per call of a journey of any input of a merge. The merged_ tables have the timetables of all the inputs.
-- Where several inputs have a stop at one quay, shared_stops gives them all one `shared_id`.
-- A `sign` is a list of the destination and then its vias. A journey's key is its rowid in merged_journeys.

with vias as (
    select
        sign.id,
        list(via.front_text order by position) as via_texts
    from source.merged_destinations as sign, unnest(sign.via_ids) with ordinality as named (via_id, position)
    join source.merged_destinations as via on via.id = via_id
    group by all
),

calls as materialized (
    select
        pattern_id,
        position,
        shared_id as stop_id,
        can_board,
        can_alight,
        request_method,
        boarding_request,
        alighting_request,
        notice_ids,
        if(front_text is null, null, [front_text] || coalesce(via_texts, [])) as sign
    from source.merged_pattern_stops
    join target.shared_stops on shared_stops.id = stop_id
    left join source.merged_destinations as signs on signs.id = destination_id
    left join vias on vias.id = destination_id
)

select
    journey_key,
    source_sequence,
    arrival,
    departure,
    calls.* exclude (pattern_id)
from source.merged_passing_times
join (
    select
        rowid as journey_key,
        id as journey_id,
        pattern_id
    from source.merged_journeys
) using (journey_id)
join calls using (pattern_id, position)
