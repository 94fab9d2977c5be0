-- Completes what the source tables say of the quays of stop points, so that each row names its stop point and its quay.
-- source.places has the delivery's quays and stop places.
-- Runs after: none

-- A reference says what kind of place it means, but the place itself knows better.
update source.netex_stop_assignments
set
    quay_id = stop_place_id,
    stop_place_id = null
where quay_id is null
    and stop_place_id in (select id from source.places group by all having bool_and(is_quay));

update source.netex_stop_assignments
set
    quay_id = null,
    stop_place_id = quay_id
where quay_id in (select id from source.places group by all having not bool_or(is_quay));

-- A pattern may name a quay or a stop place where it should name a stop point.
insert into source.netex_stop_assignments by name
select
    id as stop_point_id,
    if(bool_or(is_quay), id, null) as quay_id,
    if(bool_or(is_quay), null, id) as stop_place_id,
    min(file) as file
from source.places
semi join source.netex_pattern_stops on stop_point_id = places.id
anti join source.netex_stop_points using (id)
anti join source.netex_stop_assignments as assigned on assigned.stop_point_id = places.id
group by id;

create or replace temp view named_assignments as
select distinct on (id)
    id,
    stop_point_id,
    quay_id
from source.netex_stop_assignments
where id is not null
order by id, rowid;

-- A journey's assignment, or a call, may refer to another assignment for what it does not say itself.
update source.netex_stop_assignments as own
set
    stop_point_id = coalesce(own.stop_point_id, named.stop_point_id),
    quay_id = coalesce(own.quay_id, named.quay_id)
from named_assignments as named
where named.id = own.assignment_id;

update source.netex_pattern_stops as own
set quay_id = named.quay_id
from named_assignments as named
where named.id = own.assignment_id
