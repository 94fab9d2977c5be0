-- One row per object that is in doubt, and cause of that. journey_doubts then finds the journeys that depend on one.
-- An object goes by its source table and its id, as in 'netex_day_types ABC:DayType:1'. It need not exist.
-- unknown_references has each id that finds nothing in the table `referent`, and the ids that it may be meant for.

with kinds (referent, noun, reason) as (
    values
        ('netex_day_types', 'day type', 'unknown_days'),
        ('netex_periods', 'period', 'unknown_days'),
        ('netex_operating_days', 'day', 'unknown_days'),
        ('netex_conditions', 'condition', 'unknown_days'),
        ('netex_patterns', 'pattern', 'unknown_pattern'),
        ('netex_routes', 'route', 'unknown_line'),
        ('netex_stop_points', 'stop point', 'unknown_stop'),
        ('netex_stop_assignments', 'stop assignment', 'unknown_stop'),
        ('netex_journeys', 'journey', 'unknown_reference'),
        ('netex_demand_types', 'time demand type', 'unknown_reference'),
        ('netex_links', 'link', 'unknown_reference'),
        ('netex_headways', 'frequency group', 'unknown_reference'),
        ('netex_timebands', 'timeband', 'unknown_reference'),
        ('netex_flexible_properties', 'set of flexible properties', 'unknown_reference')
),

unknown as materialized (
    from target.unknown_references
    join kinds using (referent)
),

-- The day types whose assignments name every date, by dates, days or bits. Their properties could change nothing.
spelt_out as (
    select day_type_id
    from target.assigned_spans
    group by all
    having bool_and(kind in ('date', 'operating_day') or coalesce(len(day_bits) > last_date - first_date, false))
),

unplaced_stops as (
    from target.imported_stops
    where latitude is null
        and source_id not in (select stop_id from source.given_quays)
)

-- What is not defined. A stop point is judged in imported_stops, where an assignment is enough to define it. One that
-- a wait time names is in doubt only as that time's point.
select
    concat(if(referrer = 'netex_durations.point_id', 'waiting_points', referent), ' ', id) as object,
    reason,
    concat('The ', noun, ' "', id, '" ', coalesce('is a ' || defined_as || ', which is not read', 'is not defined'))
        as detail
from unknown
where not is_change
    and (referent != 'netex_stop_points' or referrer = 'netex_durations.point_id')
    and not (referent = 'netex_day_types' and id in (from spelt_out))

union all

-- What a change, such as an exclusion, may have been meant for.
select
    concat(referent, ' ', similar_id),
    reason,
    concat(referrer, ' has "', id, '", which is not defined and may mean ', similar_id)
from unknown, unnest(similar_ids) as named (similar_id)
where is_change

union all

-- A journey's own quay at a stop point that is not defined.
select
    coalesce('netex_journeys ' || journey_id, 'netex_patterns ' || pattern_id),
    'unknown_stop',
    concat('It has a quay for the stop point "', stop_point_id, '", which is not defined')
from source.netex_stop_assignments
where coalesce(journey_id, pattern_id) is not null
    and stop_point_id in (select id from unknown where referent = 'netex_stop_points')

union all

-- A stop that nothing places, where an assignment is for an unknown stop point.
select
    concat('netex_stop_points ', id),
    'unknown_stop',
    concat('The stop "', id, '" has no quay, and an assignment names the unknown stop point "', stray_id, '"')
from unplaced_stops, (select min(id) as stray_id from unknown where referent = 'netex_stop_points' and is_change)
where stray_id is not null
    and coalesce(quay_id, stop_place_id) is null

union all

-- A stop that only an unknown quay could place. A delivery that describes no quay at all leaves them to a register.
select
    concat('netex_stop_points ', stop.id),
    'unknown_stop',
    concat('The quay or stop place "', place.id, '" is not defined, and the stop has no position of its own')
from unplaced_stops as stop
join target.unknown_references as place
    on referent = 'places'
    and place.id = coalesce(quay_id, stop_place_id)
where exists (from source.places)

union all

select
    concat('netex_operating_days ', id),
    'calendar_not_understood',
    concat(file, ': ', coalesce(not_understood, concat('The day ', id, ' has no date')))
from source.netex_operating_days
where date is null
