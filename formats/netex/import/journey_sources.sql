-- One row per journey, with what it takes from its pattern, its route and its line.
-- It also tells on which dates a higher version of the journey takes over, which is whenever that version is valid.
-- `row_id` numbers the input's journeys and patterns, whose ids may repeat. `stops_row_id` is the pattern that has the
-- journey's stops: the one that the reader made from its Calls, or else the one that it names.
-- A validity is the set of conditions, such as ValidBetween, that one frame or object has.

-- The highest version of each pattern.
with patterns as (
    select distinct on (id) *
    from source.netex_patterns
    where id is not null
    order by id, version desc, row_id
),

lines as (
    select
        id,
        any_value(validity_ids) as validity_ids,
        list_distinct(flatten(list(coalesce(route_ids, [])))) as route_ids
    from source.netex_lines
    group by all
),

journey_headways as (
    select
        row_id,
        unnest(headway_ids) as id
    from source.netex_journeys
),

-- The validities of each journey's frequency groups.
headways as (
    select
        row_id,
        list_distinct(flatten(list(validity_ids))) as validity_ids
    from journey_headways
    join source.netex_headways using (id)
    where validity_ids is not null
    group by all
),

listed_routes as (
    select
        id as owner_id,
        unnest(route_ids) as id
    from lines
),

-- A route need not name its line: the line may list the route instead.
routes as (
    select distinct on (id) routes.* replace (coalesce(line_id, owner_id) as line_id)
    from source.netex_routes as routes
    left join listed_routes using (id)
    order by id, version desc, routes.rowid, owner_id
),

directions as (
    select
        id,
        arg_min(direction, rowid) as direction
    from source.netex_directions
    group by all
),

-- A reference that names one of several versions of a line or a route holds only while that version is valid.
line_versions as (
    select
        id,
        version,
        any_value(version_validity_ids) as validity_ids
    from source.netex_lines
    group by all
),

route_versions as (
    select
        id,
        version,
        any_value(version_validity_ids) as validity_ids
    from source.netex_routes
    group by all
),

-- The line and route of each journey, each from the nearest object that names one.
named as (
    select
        journey.row_id,
        patterns.row_id as pattern_row_id,
        coalesce(patterns.route_id, journey.route_id) as route_id,
        if(patterns.route_id is null, journey.route_version, patterns.route_version) as route_version,
        coalesce(journey.line_id, routes.line_id, patterns.line_id, frame_line_id) as line_id,
        case
            when journey.line_id is not null then journey.line_version
            when routes.line_id is not null then routes.line_version
            else patterns.line_version
        end as line_version
    from source.netex_journeys as journey
    left join patterns on patterns.id = pattern_id
    left join routes on routes.id = coalesce(patterns.route_id, journey.route_id)
),

journeys as materialized (
    select
        journey.row_id,
        journey.id,
        journey.file,
        journey.version,
        journey.day_type_ids,
        pattern_row_id,
        coalesce(calls_row_id, pattern_row_id) as stops_row_id,
        named.route_id,
        named.line_id,
        coalesce(patterns.name, routes.name) as pattern_name,
        coalesce(routes.direction, patterns.direction, journey.direction, directions.direction) as direction,
        coalesce(journey.destination_id, patterns.destination_id) as destination_id,
        list_sort(list_distinct(list_concat(
            journey.validity_ids,
            patterns.validity_ids,
            routes.validity_ids,
            route_versions.validity_ids,
            lines.validity_ids,
            line_versions.validity_ids,
            headways.validity_ids
        ))) as validity_ids,
        -- Journeys without passing times share a timing_id if they have the same pattern and TimeDemandType, and no
        -- run or wait times of their own. Their times are then added up only once.
        if(
            journey.row_id in (select journey_row_id from source.netex_passing_times),
            null,
            to_json((
                stops_row_id,
                demand_type_id,
                if(journey.row_id in (select journey_row_id from source.netex_durations), journey.row_id, null)
            ))
        ) as timing_id
    from source.netex_journeys as journey
    join named on named.row_id = journey.row_id
    left join patterns on patterns.row_id = pattern_row_id
    left join routes on routes.id = named.route_id
    left join lines on lines.id = named.line_id
    left join route_versions
        on route_versions.id = named.route_id
        and route_versions.version = named.route_version
    left join line_versions
        on line_versions.id = named.line_id
        and line_versions.version = named.line_version
    left join headways on headways.row_id = journey.row_id
    left join directions on directions.id = coalesce(patterns.direction_id, routes.direction_id)
),

-- The journeys whose id the input has in several versions.
-- target.as_given gives an id without the suffix that the reader adds where several files have it.
namesakes as materialized (
    select
        row_id as key,
        target.as_given(id) as given_id,
        file,
        line_id,
        version,
        validity_ids
    from journeys
    where given_id in (
        select target.as_given(id)
        from source.netex_journeys
        group by all
        having min(version) < max(version)
    )
),

-- Each of those with the first and last dates of its validity.
versions as materialized (
    from namesakes
    left join target.valid_spans('namesakes') using (key)
),

-- The dates on which higher versions take over. Two journeys are versions of each other only if they are in one file
-- or on one line. A higher version that has ended before the lower begins is ignored.
replaced as (
    select
        lower.key as row_id,
        list_sort(
            list([coalesce(higher.valid_from, '0001-01-01'), coalesce(higher.valid_until, '9999-12-31')])
        ) as replaced_in,
        bool_or(
            coalesce(higher.valid_from, '0001-01-01') <= coalesce(lower.valid_from, '0001-01-01')
            and coalesce(higher.valid_until, '9999-12-31') >= coalesce(lower.valid_until, '9999-12-31')
        ) as is_replaced
    from versions as lower
    join versions as higher
        on higher.given_id = lower.given_id
        and higher.version > lower.version
    where (higher.file is not distinct from lower.file or higher.line_id = lower.line_id)
        and (higher.valid_until < lower.valid_from) is not true
    group by all
)

select
    journeys.* exclude (id, file, version, day_type_ids),
    replaced_in,
    is_replaced,
    -- Journeys share a calendar if all that decides their dates is the same. One with dated journeys has its own.
    md5(to_json((
        day_type_ids,
        if(id in (select journey_id from source.netex_dated_journeys), id, null),
        validity_ids,
        replaced_in
    ))) as calendar_id
from journeys
left join replaced using (row_id)
