-- One row per journey that is kept. It has its own mode or operator only where that is not its line's.

with journeys as (
    select
        kept.id,
        coalesce(input.source_id, input.id) as source_id,
        pattern_id,
        input.name,
        input.public_code,
        coalesce(input.mode, lines.mode) as own_mode,
        input.submode as own_submode,
        own_mode != lines.mode or coalesce(input.submode, lines.submode) is distinct from lines.submode as has_own_mode,
        nullif(target.nordic_id(codespace, 'Operator', input.operator_id), lines.operator_id) as own_operator_id,
        input.description,
        input.private_code,
        wheelchair_access,
        target.nordic_id(codespace, 'Block', block_id) as block_id,
        target.nordic_ids(codespace, 'Notice', input.notice_ids) as notice_ids,
        input.key_values,
        -- Of the journeys that a time zone makes of one trip, only the first has its id.
        if(kept.id = target.nordic_id(codespace, 'ServiceJourney', input.id), input.gtfs, target.filled(json_merge_patch(input.gtfs, '{"trip_id": null}'))) as gtfs
    from target.kept_journeys as kept
    join target.imported_journeys as input using (journey_key)
    join target.lines on lines.id = kept.line_id
    cross join target.dataset
)

select
    * exclude (own_mode, own_submode, has_own_mode, own_operator_id),
    if(has_own_mode, own_mode, null) as mode,
    if(has_own_mode, own_submode, null) as submode,
    own_operator_id as operator_id
from journeys
