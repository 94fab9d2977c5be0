-- One row per journey and block that it is in.
-- In the timetable a journey has one block for all its dates, so a block that holds on only some of them is not kept.
-- A block is the journeys that one vehicle makes in a day. `row_id` numbers the input's journeys, whose ids may repeat.
-- Journeys with one calendar_id have the same dates, which are in imported_dates. day_type_readings has a day type's.

with blocks as (
    select
        id as block_id,
        min(private_code) as block_code,
        list_distinct(flatten(list(day_type_ids))) as day_type_ids
    from source.netex_blocks
    group by all
),

listed_journeys as (
    select
        id as block_id,
        unnest(journey_ids) as id
    from source.netex_blocks
),

-- A journey may name its block, and a block may list its journeys.
memberships as (
    select
        row_id,
        block_id
    from source.netex_journeys
    where block_id is not null

    union

    select
        row_id,
        listed_journeys.block_id
    from listed_journeys
    join source.netex_journeys using (id)
),

members as materialized (
    select
        row_id,
        block_id,
        calendar_id
    from memberships
    join target.journey_sources using (row_id)
),

block_day_types as (
    select
        block_id,
        unnest(day_type_ids) as day_type_id
    from blocks
),

block_dates as (
    select
        block_id,
        date
    from block_day_types
    join target.day_type_readings using (day_type_id)
    where is_added
),

-- A block without day types holds on all dates, so only the others need to be checked.
calendars_to_check as (
    select distinct
        block_id,
        calendar_id
    from members
    semi join (from blocks where len(day_type_ids) > 0) using (block_id)
),

-- The calendars that have a date on which the block does not hold.
partly_covered as (
    select distinct
        block_id,
        calendar_id
    from calendars_to_check
    join target.imported_dates using (calendar_id)
    anti join block_dates using (block_id, date)
),

-- Each membership with the first of the journey's blocks that holds on all its dates.
judged as (
    select
        row_id,
        block_id,
        min(block_id) filter (partly_covered.calendar_id is null) over (partition by row_id) as first_whole_block_id
    from members
    left join partly_covered using (block_id, calendar_id)
),

templates as (
    select row_id from source.netex_journeys where is_template
)

select
    row_id,
    block_id,
    block_code,
    -- A TemplateServiceJourney keeps no block, since its departures need several vehicles.
    row_id not in (from templates) and block_id is not distinct from first_whole_block_id as is_kept
from judged
left join blocks using (block_id)
