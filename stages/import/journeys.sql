-- One row per journey that is kept. It has its own mode or operator only where that is not its line's.
-- Columns that are not named here pass as they were imported.

-- object_ids is slow over many rows, so it is asked once for each list of notices.
with notice_lists as (
    select
        notice_ids as input_ids,
        target.object_ids(codespace, 'Notice', notice_ids) as ids
    from (select distinct notice_ids from target.imported_journeys), target.dataset
),

journeys as (
    select
        kept.pattern_id,
        coalesce(input.mode, lines.mode) != lines.mode
            or coalesce(input.submode, lines.submode) is distinct from lines.submode as has_own_mode,
        input.* exclude (
            journey_key,
            series_key,
            place,
            line_id,
            pattern_name,
            direction,
            calendar_id,
            time_zone,
            path_id,
            block_code,
            fault,
            detail
        ) replace (
            kept.id as id,
            coalesce(input.source_id, input.id) as source_id,
            coalesce(input.mode, lines.mode) as mode,
            nullif(
                target.object_id(dataset.codespace, 'Operator', input.operator_id),
                lines.operator_id
            ) as operator_id,
            target.object_id(dataset.codespace, 'Block', input.block_id) as block_id,
            notice_lists.ids as notice_ids,
            -- A trip from another time zone can become several journeys, and only the first keeps its trip_id.
            if(
                kept.id = target.object_id(dataset.codespace, 'ServiceJourney', input.id),
                input.gtfs,
                target.filled(json_merge_patch(input.gtfs, '{"trip_id": null}'))
            ) as gtfs
        )
    from target.kept_journeys as kept
    join target.imported_journeys as input using (journey_key)
    join target.lines on lines.id = kept.line_id
    left join notice_lists on notice_lists.input_ids = input.notice_ids
    cross join target.dataset
)

select * exclude (has_own_mode) replace (
    if(has_own_mode, mode, null) as mode,
    if(has_own_mode, submode, null) as submode
)
from journeys
