-- One row per run of a journey. A run is one departure: an ordinary journey has one, and a TemplateServiceJourney has
-- one per headway. `row_id` numbers the input's journeys, whose ids may repeat.
-- journey_sources has what a journey takes from its pattern, route and line. journey_verdicts has the `fault` for which
-- it is left out, or its new id if another journey has the same. target.as_given gives an id as the input had it.

with runs as (
    select
        *,
        if(start is null, null, min(journey_key) over (partition by row_id, variant)) as series_key
    from target.journey_runs
),

lines as (
    select
        id,
        arg_min(wheelchair_access, rowid) as line_access
    from source.netex_lines
    group by all
),

train_numbers as (
    select
        id,
        arg_min(number, rowid) as train_number
    from source.netex_train_numbers
    group by all
),

blocks as (
    from target.journey_blocks where is_kept
),

journey_notices as (
    from target.noticed_objects where kind = 'journey'
),

pattern_notices as (
    from target.noticed_objects where kind = 'pattern'
)

select
    journey_key,
    series_key,
    -- The run of a template that leaves at 07:30 has -073000 after its id. One that uses other quays than on most of
    -- its dates has the first of its own, as in -from-20260203.
    coalesce(verdicts.id, journey.id)
        || if(variant > 0, strftime(dates[1], '-from-%Y%m%d'), '')
        || coalesce(printf('-%02d%02d%02d', start // 3600, start // 60 % 60, start % 60), '') as id,
    target.as_given(journey.id) as source_id,
    concat(journey.file, ':', journey.line) as place,
    sources.line_id,
    journey.name,
    -- EPIP has no PublicCode, and keeps the number in the Name.
    coalesce(public_code, train_number, if(is_epip, journey.name, null)) as public_code,
    mode,
    submode,
    operator_id,
    pattern_name,
    sources.direction,
    coalesce(variants.calendar_id, sources.calendar_id) as calendar_id,
    fault,
    detail,
    target.zone_of(coalesce(journey.time_zone, files.time_zone)) as time_zone,
    stops_row_id as path_id,
    blocks.block_id,
    block_code,
    description,
    private_code,
    coalesce(wheelchair_access, line_access) as wheelchair_access,
    nullif(
        list_sort(list_distinct(list_concat(journey_notices.notice_ids, pattern_notices.notice_ids))),
        []
    ) as notice_ids,
    key_values,
    gtfs
from runs
join source.netex_journeys as journey using (row_id)
join target.journey_sources as sources using (row_id)
left join target.quay_variants as variants using (row_id, variant)
left join source.netex_files as files using (file)
left join target.journey_verdicts as verdicts using (row_id)
left join blocks using (row_id)
left join lines on lines.id = sources.line_id
left join train_numbers on train_numbers.id = train_number_id
left join journey_notices on journey_notices.object_id = row_id::varchar
left join pattern_notices on pattern_notices.object_id = pattern_row_id::varchar
