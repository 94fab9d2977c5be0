-- One row per line of the input that has $name as an id, a name or a code, in any letter case.
-- Each has the number of its journeys that are kept, and of those that are left out for each reason.
-- The imported_ tables have the input's own ids, and kept_journeys has those of the timetable, such as `written_id`.
-- `place` is where the line stands in the input, such as a file and a row.
-- Nullable: name, place, lineId

with left_out as (
    select
        journey_key,
        reason
    from target.left_out_journeys
),

kept as (
    select
        journey_key,
        min(line_id) as line_id
    from target.kept_journeys
    group by all
),

-- The journeys that are kept have no reason.
totals as (
    select
        journeys.line_id,
        reason,
        count(*) as total,
        arg_min(journeys.id, journey_key) as example,
        min(kept.line_id) as written_id
    from target.imported_journeys as journeys
    left join left_out using (journey_key)
    left join kept using (journey_key)
    group by all
),

lines as (
    select
        id,
        source_id,
        name,
        public_code,
        place,
        min(written_id) as written_id,
        coalesce(sum(total) filter (reason is null), 0) as journeys,
        coalesce(
            list(
                {reason: reason, total: total, example: example}
                order by total desc, reason
            ) filter (reason is not null),
            []
        ) as left_out
    from target.imported_lines
    left join totals on line_id = id
    group by all
)

select
    coalesce(source_id, id) as id,
    name,
    place,
    written_id as lineId,
    codespace,
    journeys,
    left_out as leftOut
from lines
cross join target.dataset
where list_contains(
    [lower(each) for each in [id, source_id, name, public_code, written_id, split_part(written_id, ':', -1)]],
    lower($name)
)
order by place, id
