-- One row per coming leg that a rollback put back or took away, and that no later delivery has changed again.
-- `is_repeated` says that the offered timetable has it, or lacks it, as the withdrawn one did. The legs that the
-- withdrawn and the restored timetable share say nothing about which of them the offered one is.
-- If the two differed only in that the withdrawn one reached further, then its fault is on those further dates. All
-- its legs there count, and `is_whole` is set, since one leg that differs may be the mended one.
-- $sent is when the withdrawn delivery went out. All times are on local clocks.
-- Nullable: none
-- Runs after: stages/publish/withdrawn_sides.sql

with ends as (
    select
        max(departs_at) filter (side = 'withdrawn') as withdrawn_end,
        max(departs_at) filter (side = 'restored') as restored_end,
        max(departs_at) filter (side = 'last') as last_end,
        max(departs_at) filter (side = 'offered') as offered_end
    from withdrawn_sides
),

-- A window's last hours lack the legs that land after it, so they are not compared with a window that goes on.
spans as (
    select
        restored_end - to_hours(if(withdrawn_end > restored_end, 4, 0)) as shared_until,
        withdrawn_end - to_hours(if(offered_end > withdrawn_end, 4, 0)) as withdrawn_until,
        last_end <= restored_end as is_restored_out
    from ends
),

legs as (
    select
        flight,
        departs_at,
        bool_or(side = 'withdrawn') as in_withdrawn,
        bool_or(side = 'restored') as in_restored,
        bool_or(side = 'last') as in_last,
        bool_or(side = 'offered') as in_offered
    from withdrawn_sides
    where not is_cancelled
        and departs_at > $sent::timestamp
    group by flight, origin, destination, departs_at, arrives_at
),

changed as (
    select legs.*
    from legs
    cross join spans
    where departs_at <= shared_until
        and in_withdrawn != in_restored
),

further as (
    select legs.*
    from legs
    cross join spans
    where departs_at > shared_until
        and departs_at <= withdrawn_until
        and is_restored_out
        and not exists (from changed)
),

telling as (
    select
        *,
        false as is_whole
    from changed
    where in_last = in_restored
    union all
    select
        *,
        true as is_whole
    from further
    where in_withdrawn != in_last
        or in_withdrawn != in_offered
)

select
    flight,
    in_offered = in_withdrawn as is_repeated,
    is_whole
from telling
where departs_at > $now::timestamp
order by departs_at, flight
