-- One row per journey whose dates, times or stops depend on an object that is in doubt, with the nearest such doubt.
-- An object goes by its source table and its id, as in 'netex_day_types ABC:DayType:1'. Journeys and patterns, whose
-- ids may repeat, also go by their row_id, as in 'journey 7'. 'run_times 7' is the run and wait times of that row,
-- and 'stops 7' the stops that it calls at.
-- journey_sources has what a journey takes from its pattern, route and line, and a timing_id if it has no passing
-- times.

with recursive journeys as (
    select
        journey.* exclude (route_id, line_id, validity_ids),
        sources.route_id,
        sources.line_id,
        sources.validity_ids,
        pattern_row_id,
        stops_row_id,
        timing_id
    from source.netex_journeys as journey
    join target.journey_sources as sources using (row_id)
    where exists (from target.doubted_objects)
),

-- What a journey's own dates, times and stops depend on.
of_journeys as (
    select
        concat('journey ', row_id) as object,
        list_concat(
            ['netex_journeys ' || id, 'pattern ' || pattern_row_id, 'pattern ' || stops_row_id, 'stops ' || row_id],
            ['netex_lines ' || line_id, 'netex_flexible_properties ' || flexible_id],
            target.objects('netex_day_types', day_type_ids),
            target.objects('netex_validities', list_concat(validity_ids, part_validity_ids)),
            if(is_template, target.objects('netex_headways', headway_ids), []),
            -- Calls need no pattern. But where the delivery has patterns, the missing one may have had more to say.
            if(
                calls_row_id is null or exists (from source.netex_patterns as patterns where patterns.id is not null),
                ['netex_patterns ' || pattern_id],
                []
            ),
            -- A route matters only for the line that it names, and for its validity.
            if(
                line_id is null
                or route_id in (select routes.id from source.netex_routes as routes)
                or exists (from source.netex_routes as routes where routes.validity_ids is not null),
                ['netex_routes ' || route_id],
                []
            ),
            if(
                timing_id is null,
                [],
                ['run_times ' || row_id, 'run_times ' || stops_row_id, 'netex_demand_types ' || demand_type_id]
            )
        ) as needs
    from journeys
),

-- What each object depends on. A row that is part of another object, such as an assignment, speaks for that object.
of_all as (
    from of_journeys

    union all

    select
        'netex_journeys ' || journey_id,
        list_concat(['netex_operating_days ' || operating_day_id], target.objects('netex_validities', validity_ids))
    from source.netex_dated_journeys

    union all

    select
        'netex_demand_types ' || id,
        target.objects('netex_validities', validity_ids)
    from source.netex_demand_types

    union all

    select
        concat('pattern ', pattern_row_id),
        ['netex_stop_points ' || stop_point_id, 'netex_stop_assignments ' || assignment_id]
    from source.netex_pattern_stops
    where position is not null

    union all

    select
        concat('journey ', row_id),
        list_concat(['netex_stop_points ' || stop_id], target.objects('netex_validities', validity_ids))
    from target.quay_rules

    union all

    select
        coalesce('netex_journeys ' || journey_id, 'netex_patterns ' || pattern_id),
        ['netex_stop_assignments ' || assignment_id]
    from source.netex_stop_assignments
    where stop_point_id is null
        or quay_id is null

    union all

    select
        target.duration_owner(journey_row_id, pattern_row_id, demand_type_id),
        [if(link_id in (select timing_link_id from source.netex_pattern_stops), null, 'netex_links ' || link_id)]
            || ['waiting_points ' || point_id]
    from source.netex_durations

    union all

    select
        'netex_headways ' || id,
        target.objects('netex_timebands', timeband_ids)
    from source.netex_headways

    union all

    select
        'netex_day_types ' || id,
        target.objects('netex_validities', validity_ids)
    from source.netex_day_types

    union all

    select
        'netex_day_types ' || day_type_id,
        list_concat(
            ['netex_periods ' || period_id, 'netex_operating_days ' || operating_day_id],
            target.objects('netex_validities', validity_ids)
        )
    from source.netex_day_assignments

    union all

    -- A period that has a date at one end needs no day there.
    select
        'netex_periods ' || id,
        list_concat(
            target.objects('netex_operating_days', [if(from_date is null, from_day_id, null)]),
            target.objects('netex_operating_days', [if(to_date is null, to_day_id, null)]),
            target.objects('netex_validities', validity_ids)
        )
    from source.netex_periods

    union all

    select
        'netex_operating_days ' || id,
        target.objects('netex_validities', validity_ids)
    from source.netex_operating_days

    union all

    select
        'netex_validities ' || validity_id,
        ['netex_conditions ' || condition_id]
    from target.validity_conditions

    union all

    -- Where a condition has day bits, its days and day types do not count.
    select
        'netex_conditions ' || id,
        list_concat(
            target.objects('netex_day_types', day_type_ids),
            target.objects('netex_operating_days', operating_day_ids)
        )
    from source.netex_conditions
    where day_bits is null
),

dependencies as materialized (
    select
        object as dependent,
        unnest(needs) as object
    from of_all
    where exists (from target.doubted_objects)
),

-- Each step goes on to the objects that depend on those of the last step, and that no step has reached yet.
doubts (object, cause) using key (object) as (
    select
        object,
        min([reason, detail])
    from target.doubted_objects
    where object is not null
    group by all

    union all

    select
        dependent,
        min(cause)
    from doubts
    join dependencies using (object)
    anti join recurring.doubts as reached on reached.object = dependent
    where dependent is not null
    group by all
)

select
    split_part(object, ' ', 2)::integer as row_id,
    cause[1] as reason,
    cause[2] as detail
from doubts
where starts_with(object, 'journey ')
