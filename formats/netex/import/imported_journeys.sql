-- One row per ServiceJourney. Its calendar is a hash of its day types and, if it has dated journeys, its own id.

with patterns as (
    select distinct on (id) *, (select count(*) from source.netex_pattern_stops where pattern_row_id = row_id) as stops
    from source.netex_patterns
    order by id, version desc, row_id
),

routes as (
    select distinct on (id) * from source.netex_routes order by id, rowid
),

calls as (
    select journey_key, count(*) as total, count(distinct position) as stops from target.imported_calls group by all
),

passing_times as (
    select journey_row_id as journey_key, count(*) as total from source.netex_passing_times group by all
),

dated as (
    select journey_id, bool_and(coalesce(alteration, '') in ('cancellation', 'replaced')) as is_all_cancelled
    from source.netex_dated_journeys
    group by all
)

select
    journeys.row_id as journey_key,
    journeys.id,
    coalesce(journeys.line_id, routes.line_id, patterns.line_id) as line_id,
    journeys.name,
    -- EPIP has no PublicCode, and keeps the number in the Name.
    coalesce(public_code, if(is_epip, journeys.name, null)) as public_code,
    mode,
    submode,
    operator_id,
    coalesce(patterns.name, routes.name) as pattern_name,
    coalesce(routes.direction, patterns.direction) as direction,
    md5(to_json((day_type_ids, dated.journey_id))) as calendar_id,
    case
        when journeys.id is null then 'no_id'
        when row_number() over (partition by journeys.id order by journeys.version desc, journeys.row_id) > 1 then 'other_version'
        when alteration in ('cancellation', 'replaced') or (is_all_cancelled and len(day_type_ids) = 0) then 'cancelled'
        when coalesce(journeys.line_id, routes.line_id, patterns.line_id) in (select id from source.netex_lines where is_flexible) then 'flexible'
        when patterns.id is null then 'unknown_pattern'
        when [passing_times.total, calls.total, calls.stops] is distinct from [patterns.stops, patterns.stops, patterns.stops]
            then 'times_do_not_match_pattern'
    end as fault
from source.netex_journeys as journeys
join source.netex_files using (file)
left join patterns on patterns.id = pattern_id
left join routes on routes.id = route_id
left join calls on calls.journey_key = journeys.row_id
left join passing_times on passing_times.journey_key = journeys.row_id
left join dated on dated.journey_id = journeys.id
