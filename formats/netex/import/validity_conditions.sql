-- One row per condition of a validity. One that has bits or operating days and no end ends with them.

with day_spans as (
    select
        listing.id,
        min(date) as first_day,
        max(date) as last_day,
        bool_or(date is null) as lacks_day
    from (
        select
            id,
            unnest(operating_day_ids) as day_id
        from source.netex_conditions
    ) as listing
    left join source.netex_operating_days as days on days.id = day_id
    group by all
),

odd_day_types as (
    select
        listing.id,
        min(
            if(day_types.id is null, concat('The day type ', day_type_id, ' is not defined'), not_understood)
        ) as odd_day_type
    from (
        select
            id,
            unnest(day_type_ids) as day_type_id
        from source.netex_conditions
        where day_bits is null
    ) as listing
    left join source.netex_day_types as day_types on day_types.id = day_type_id
    group by all
),

conditions as (
    select distinct on (id)
        conditions.*,
        odd_day_type,
        lacks_day,
        coalesce(target.local_date(from_date, from_instant, zone), first_day) as first_date,
        coalesce(
            target.local_date(to_date, to_instant, zone),
            first_date + len(day_bits)::integer - 1,
            last_day
        ) as last_date
    from source.netex_conditions as conditions
    left join (
        select
            file,
            target.zone_of(time_zone) as zone
        from source.netex_files
    ) using (file)
    left join day_spans using (id)
    left join odd_day_types using (id)
    order by id, conditions.rowid
),

named_dates as (
    select
        min(date) as first_named,
        max(date) as last_named
    from (
        select date
        from source.netex_day_assignments

        union all

        select date
        from source.netex_operating_days

        union all

        select unnest([from_date, to_date])
        from source.netex_periods
    )
),

-- Extime stamps its frames with the months after the day that it ran, whatever dates it was given.
stamps as (
    select
        bool_and(
            coalesce(is_available and (last_date < first_named or first_date > last_named), false)
        ) as frames_miss_all_dates
    from source.netex_validities
    left join conditions on conditions.id = condition_id
    cross join named_dates
    where not is_own
)

select
    validities.id as validity_id,
    is_own,
    condition_id,
    coalesce(is_available, true) as is_available,
    day_bits is not null or day_type_ids is not null or operating_day_ids is not null as is_listed,
    first_date,
    last_date,
    case
        when conditions.id is null then concat('The condition ', condition_id, ' is not defined')
        when conditions.not_understood is not null then concat(conditions.file, ': ', conditions.not_understood)
        when lacks_day then concat(conditions.file, ': a condition names an operating day that is not defined')
        when is_listed and (first_date is null or last_date is null)
            then concat(conditions.file, ': a condition picks days, and has no start or no end')
        when is_listed and last_date - first_date > target.longest_period()
            then concat(conditions.file, ': a condition picks days over more than the limit of 100 years')
        else odd_day_type
    end as not_understood
from source.netex_validities as validities
left join conditions on conditions.id = condition_id
where is_own
    or (select frames_miss_all_dates from stamps) is not true
