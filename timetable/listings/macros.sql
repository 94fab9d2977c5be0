-- Queries that several of the writers' SQL files share. They are macros, since a macro costs nothing until it is used.
-- A link is the way from one stop to the next, and a notice is a text for travellers.
-- Runs after: timetable/views.sql

-- One row per link, with the positions of the quays at its ends. The first stop at a quay says where the quay is.
create temp macro placed_links() as table
with quays as (
    select
        id,
        arg_min_null([latitude, longitude], id) over (partition by coalesce(quay_id, id)) as position
    from stops
)

select
    links.* replace (points::double[2][] as points),
    here.position::double[2] as start,
    there.position::double[2] as finish
from links
join quays as here on here.id = from_stop_id
join quays as there on there.id = to_stop_id;

-- One row per notice of a line, a call or a journey. For a call, the object is its pattern, and it has a position.
create temp macro line_notices() as table
select
    id as line_id,
    id as object_id,
    null::integer as position,
    unnest(notice_ids) as notice_id
from lines

union all

select
    line_id,
    pattern_id,
    position,
    unnest(notice_ids)
from pattern_stops
join patterns on id = pattern_id

union all

select
    line_id,
    id,
    null,
    unnest(notice_ids)
from line_journeys;
