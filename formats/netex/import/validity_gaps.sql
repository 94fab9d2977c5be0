-- One row per span of time in which a validity of a stop or a stop assignment does not hold.
-- A validity is the set of conditions, such as ValidBetween, that one frame or object has. It holds when some condition
-- gives the time, and none takes it away. A span includes `starts_at` and not `ends_at`, and spans may overlap.
-- The years 1 and 9999 stand for no limit.

with used as (
    select unnest(validity_ids) as validity_id from source.netex_stop_points

    union

    select unnest(validity_ids) from source.places

    union

    select unnest(validity_ids) from source.netex_stop_assignments
),

frame_conditions as (
    from target.validity_conditions where not is_own
),

delivery_starts as (
    select starts_at
    from frame_conditions
    where first_date <= (select min(date) from target.calendar_readings where is_meant)
),

-- Journeys run on the whole of a frame's first and last days, whatever time of day it names. So a stop that merely
-- starts with the delivery is valid from midnight, and one that ends with a frame counts as lasting that whole day.
conditions as materialized (
    select
        *,
        if(starts_at in (from delivery_starts), first_date, starts_at) as holds_from,
        ends_at < last_date + 1 and (ends_at in (select ends_at from frame_conditions)) is not true as ends_early
    from target.validity_conditions
    semi join used using (validity_id)
),

-- A condition that picks single dates, and starts or ends in the small hours, has days that change at that time.
service_days as (
    select
        validity_id,
        min(first_date) as first_date,
        min(holds_from) as holds_from,
        coalesce(
            max(ends_at - (last_date + 1)::timestamp) filter (ends_at > last_date + 1),
            max(starts_at - first_date::timestamp) filter (starts_at <= first_date + interval 5 hours),
            interval 0 hours
        ) as day_start
    from conditions
    where is_listed
    group by all
),

periods as materialized (
    select
        validity_id,
        is_available,
        coalesce(holds_from, '0001-01-01') as starts_at,
        coalesce(ends_at, '9999-12-31') as ends_at,
        if(ends_early, last_date - 1, last_date) as last_date
    from conditions
    where not is_listed

    union all

    select
        validity_id,
        is_available,
        if(date = first_date, holds_from, date + day_start),
        date + 1 + day_start,
        date
    from service_days
    join target.validity_dates using (validity_id)
),

-- The last row of each validity closes the gap after its last period.
given as (
    from periods
    where is_available
        and starts_at < ends_at

    union all by name

    select distinct
        validity_id,
        '9999-12-31'::timestamp as starts_at
    from conditions
    where is_available
),

between_periods as (
    select
        validity_id,
        coalesce(max(ends_at) over earlier, '0001-01-01') as gap_start,
        starts_at as gap_end,
        max(last_date) over earlier as last_valid_day
    from given
    window earlier as (
        partition by validity_id
        order by starts_at, ends_at
        rows between unbounded preceding and 1 preceding
    )
)

select
    validity_id,
    gap_start as starts_at,
    gap_end as ends_at,
    coalesce(last_valid_day, '0001-01-01') as last_valid_day
from between_periods
where gap_start < gap_end

union all

select
    validity_id,
    starts_at,
    ends_at,
    '0001-01-01'
from periods
where not is_available
    and starts_at < ends_at
