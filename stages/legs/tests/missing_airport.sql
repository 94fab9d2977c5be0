-- No airport's data is missing, and no airport loses most of its flights as too fast.
-- severity: warning
-- Nullable: none

-- A leg's speed is worked out from its airports' coordinates, so a wrong coordinate makes most of them too fast.
with leg_ends as (
    select
        unnest([origin, destination]) as airport,
        true as is_too_fast
    from target.dropped_rows
    join target.listings using (row_id)
    where reason = 'too_fast'

    union all

    select
        unnest([origin, destination]) as airport,
        false as is_too_fast
    from target.legs
),

misplaced as (
    select
        airport,
        count(*) filter (is_too_fast) as row_count
    from leg_ends
    group by airport
    having row_count >= $least
        and 2 * row_count > count(*)
)

select
    airport as subject,
    'missing' as cause,
    row_count,
    concat('The airport ', airport, '''s data looks missing: ', sign, '.') as message
from target.large_gaps($least)
where is_covered

union all

select
    airport as subject,
    'too_fast' as cause,
    row_count,
    concat(
        'Most of the airport ', airport, '''s flights (', counted(row_count, 'row'), ') are dropped as too fast: ',
        'check its coordinates in the airports table.'
    ) as message
from misplaced
order by cause, row_count desc, subject
