-- One row per condition of a validity, with its first and last dates in its file's time zone.
-- A validity is the set of conditions, such as ValidBetween, that one frame or object has.
-- `is_own` is true for an object's validity, and false for a frame's. A condition `is_listed` if it picks single dates,
-- by day bits (ValidDayBits), day types or operating days. `not_understood` says why its dates cannot be worked out.

with condition_days as (
    select
        id,
        unnest(operating_day_ids) as day_id
    from source.netex_conditions
),

-- The first and last of the operating days that each condition lists.
day_spans as (
    select
        condition_days.id,
        min(date) as first_day,
        max(date) as last_day
    from condition_days
    left join source.netex_operating_days as days on days.id = day_id
    group by all
),

-- Where a condition has day bits, its day types do not count.
condition_day_types as (
    select
        id,
        unnest(day_type_ids) as day_type_id
    from source.netex_conditions
    where day_bits is null
),

day_type_flaws as (
    select
        condition_day_types.id,
        min(not_understood) as day_type_flaw
    from condition_day_types
    left join source.netex_day_types as day_types on day_types.id = day_type_id
    group by all
),

file_zones as (
    select
        file,
        target.zone_of(time_zone) as zone
    from source.netex_files
),

-- The first definition of each condition. One that has no end ends with its day bits or its operating days.
conditions as (
    select distinct on (id)
        conditions.*,
        day_type_flaw,
        coalesce(target.local_date(from_date, from_instant, zone), first_day) as first_date,
        coalesce(
            target.local_date(to_date, to_instant, zone),
            first_date + len(day_bits)::integer - 1,
            last_day
        ) as last_date,
        target.local_minute(from_time, zone) as first_minute,
        target.local_minute(to_time, zone) as last_minute
    from source.netex_conditions as conditions
    left join file_zones using (file)
    left join day_spans using (id)
    left join day_type_flaws using (id)
    order by id, conditions.rowid
),

calendar_dates as (
    select date
    from source.netex_day_assignments

    union all

    select date
    from source.netex_operating_days

    union all

    select unnest([from_date, to_date])
    from source.netex_periods
),

-- The first and last dates that the delivery's calendars name.
named_dates as (
    select
        min(date) as first_named,
        max(date) as last_named
    from calendar_dates
),

-- A condition that has only a name limits nothing, and nor does it widen what the others of its validity allow.
limiting as (
    select
        validities.id as validity_id,
        is_own,
        condition_id,
        conditions.*
    from source.netex_validities as validities
    left join conditions on conditions.id = condition_id
    where limits_nothing is not true
),

-- The validities of frames that hold on none of those dates.
stale as (
    select validity_id
    from limiting, named_dates
    where not is_own
    group by all
    having bool_and(coalesce(is_available and (last_date < first_named or first_date > last_named), false))
),

-- A journey runs only if both it and an assignment are valid.
needed as (
    select
        'journey' as kind,
        validity_ids
    from source.netex_journeys

    union all

    select
        'assignment',
        validity_ids
    from source.netex_day_assignments
),

-- Extime, Entur's converter of flights, gives its frames the months after the day that it ran, whatever dates it was
-- given. So the stale validities are ignored if they would rule out all journeys, or all assignments.
ruled_out_kinds as (
    select kind
    from needed, (select list(validity_id) as stale_ids from stale)
    group by all
    having bool_and(coalesce(list_has_any(validity_ids, stale_ids), false))
)

select
    validity_id,
    is_own,
    condition_id,
    coalesce(is_available, true) as is_available,
    day_bits is not null or day_type_ids is not null or operating_day_ids is not null as is_listed,
    first_date,
    last_date,
    coalesce(first_minute, first_date) as starts_at,
    -- An end at midnight means the whole date, also where it is written as 23:00Z.
    if(last_minute > last_minute::date, last_minute + interval 1 minute, last_date + 1) as ends_at,
    case
        when conditions.not_understood is not null then concat(conditions.file, ': ', conditions.not_understood)
        when is_listed and (first_date is null or last_date is null)
            then concat(conditions.file, ': a condition picks days, and has no start or no end')
        when is_listed and last_date - first_date > target.longest_period()
            then concat(conditions.file, ': a condition picks days over more than the limit of 100 years')
        else day_type_flaw
    end as not_understood
from limiting as conditions
where validity_id not in (from stale)
    or not exists (from ruled_out_kinds)
