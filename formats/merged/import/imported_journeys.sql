-- One row per journey of each input of a merge, and per journey that an input left out, so that it is counted and can
-- be explained. The merged_ tables have the timetables of all the inputs, and `file` names a row's input.
-- merged_origins has each journey's `place` in GTFS or NeTEx input, such as a file and a row. For one that was left
-- out, it has the `reason` and no journey_id. input_journeys has each journey's calendar.

-- With duplicateJourneys=drop, a journey loses the dates on which an earlier input has it too.
with dropped as (
    select
        journey_id,
        dates_key,
        dates_key in (select dates_key from target.duplicate_dates where not has_twin) as has_other_dates,
        concat('The input ', twin_input, ' has it as ', twin_id) as detail
    from target.duplicate_journeys, target.import_settings
    where drops_duplicates
)

select
    journey.rowid as journey_key,
    journey.* exclude (file, pattern_id),
    concat_ws(': ', journey.file, place) as place,
    patterns.line_id,
    patterns.name as pattern_name,
    direction,
    if(has_other_dates, dates_key, calendar_id) as calendar_id,
    if(not has_other_dates, 'duplicate', null) as fault,
    if(not has_other_dates, dropped.detail, null) as detail,
    time_zone,
    pattern_id as path_id,
    blocks.private_code as block_code
from source.merged_journeys as journey
join source.merged_dataset using (file)
join source.merged_patterns as patterns on patterns.id = pattern_id
join target.input_journeys on input_journeys.journey_id = journey.id
left join dropped on dropped.journey_id = journey.id
left join source.merged_blocks as blocks on blocks.id = block_id
left join source.merged_origins as origins on origins.journey_id = journey.id

union all by name

-- The journeys that were left out get negative keys, which none of those above has.
select
    -1 - origins.rowid as journey_key,
    source_id as id,
    coalesce(merged_id, line_id) as line_id,
    public_code,
    concat_ws(': ', file, place) as place,
    reason as fault,
    detail
from source.merged_origins as origins
left join (
    select
        file,
        source_id as line_id,
        min(id) as merged_id
    from source.merged_lines
    group by all
) using (file, line_id)
where journey_id is null
