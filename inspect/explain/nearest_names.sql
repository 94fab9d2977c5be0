-- One row for each of the 50 ids and public codes of the input's journeys and lines that are spelt most like $name.
-- `explain` suggests some of them when it does not find $name. `source_id` and GTFS's trip_id are preferred to `id`, as
-- they are in what `explain` shows.
-- Nullable: none

with names as (
    select unnest([coalesce(gtfs ->> 'trip_id', source_id, id), public_code]) as name
    from target.imported_journeys

    union all

    select unnest([coalesce(source_id, id), public_code]) as name
    from target.imported_lines
)

select distinct name
from names
where name is not null
order by
    levenshtein(lower(name), lower($name)),
    name
limit 50
