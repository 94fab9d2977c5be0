-- One row per dump in step_positions, with the digest of the legs that the stored changes say it listed.
-- Most legs are listed unchanged by many dumps, so each version of a leg is hashed once. Its hash enters a running xor
-- at the first dump that lists it, and a second xor takes it out at the first dump that does not.
-- Nullable: none
-- Runs after: archive/history/fold/listed_periods.sql, archive/history/record/digest_macros.sql

with periods as materialized (
    select
        position,
        until,
        hash_of_leg(leg) as hash
    from listed_periods as leg
),

starts_and_ends as (
    select
        position,
        1 as legs_added,
        hash
    from periods

    union all

    select
        until as position,
        -1 as legs_added,
        hash
    from periods
    where until is not null
),

by_dump as (
    select
        position,
        sum(legs_added) as legs_added,
        bit_xor(hash) as hashes
    from starts_and_ends
    group by position
),

running as (
    select
        listing,
        coalesce(sum(legs_added) over so_far, 0) as leg_count,
        bit_xor(hashes) over so_far as hashes
    from step_positions
    left join by_dump using (position)
    window so_far as (order by position)
)

select
    listing,
    digest_of_legs(leg_count, hashes) as legs_digest
from running
