-- One row per journey in the list $ids, with what travellers know it by.
-- Nullable: publicCode

select
    journeys.id as journey,
    journeys.public_code as publicCode,
    {id: lines.id, name: lines.name, publicCode: lines.public_code} as line,
    coalesce(journeys.mode, lines.mode) as mode
from target.journeys
join target.patterns on patterns.id = pattern_id
join target.lines on lines.id = line_id
where list_contains($ids::varchar[], journeys.id)
