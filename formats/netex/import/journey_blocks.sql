-- One row per journey and block. A journey has one block for all its dates, so one that holds on only some is not kept.

with blocks as (
    select
        id as block_id,
        min(private_code) as block_code,
        list_distinct(flatten(list(day_type_ids))) as day_type_ids
    from source.netex_blocks
    group by all
),

members as materialized (
    select
        row_id,
        block_id,
        calendar_id
    from (
        select
            row_id,
            block_id
        from source.netex_journeys
        where block_id is not null

        union

        select
            row_id,
            listed.block_id
        from (
            select
                id as block_id,
                unnest(journey_ids) as id
            from source.netex_blocks
        ) as listed
        join source.netex_journeys using (id)
    )
    join target.journey_sources using (row_id)
),

block_dates as (
    select
        block_id,
        date
    from (
        select
            block_id,
            unnest(day_type_ids) as day_type_id
        from blocks
    )
    join target.day_type_readings using (day_type_id)
    where is_added
),

partial as (
    select distinct
        block_id,
        calendar_id
    from (
        select distinct
            block_id,
            calendar_id
        from members
        semi join (from blocks where len(day_type_ids) > 0) using (block_id)
    )
    join target.imported_dates using (calendar_id)
    anti join block_dates using (block_id, date)
)

-- The runs of a template need several vehicles.
select
    row_id,
    block_id,
    block_code,
    row_id not in (select row_id from source.netex_journeys where is_template)
        and block_id is not distinct from min(block_id) filter (
            partial.calendar_id is null
        ) over (partition by row_id) as is_kept
from members
left join blocks using (block_id)
left join partial using (block_id, calendar_id)
