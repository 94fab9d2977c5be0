-- One row per date that the conditions of a validity pick. Where a condition has bits, they are the last word.

with conditions as (
    select
        validity_id,
        listed.is_available,
        first_date,
        last_date,
        day_bits,
        day_type_ids,
        operating_day_ids
    from target.validity_conditions as listed
    join (select distinct on (id) * from source.netex_conditions order by id, rowid) on id = condition_id
    where is_listed
        and listed.not_understood is null
),

days as not materialized (
    select
        *,
        first_date + unnest(target.days_between(first_date, last_date, 'a validity condition'))::integer as date
    from conditions
),

day_types as (
    select
        id as key,
        any_value(validity_ids) as validity_ids
    from source.netex_day_types
    group by all
),

of_types as materialized (
    select
        validity_id,
        is_available,
        date,
        day_type_id
    from (
        select
            validity_id,
            is_available,
            date,
            unnest(day_type_ids) as day_type_id
        from days
        where day_bits is null
    )
    left join target.valid_spans('day_types') on key = day_type_id
    where date between coalesce(valid_from, date) and coalesce(valid_until, date)
),

assigned as (
    select
        day_type_id,
        date
    from target.assigned_dates
    join target.assigned_spans using (assignment)
    where is_meant
        and date between coalesce(valid_from, date) and coalesce(valid_until, date)
        and day_type_id in (select day_type_id from of_types)
    group by all
    having bool_and(is_available)
),

picked as (
    select
        validity_id,
        is_available,
        date
    from days
    where day_bits[date - first_date + 1] = '1'

    union all

    select
        validity_id,
        is_available,
        date
    from (
        select
            *,
            unnest(operating_day_ids) as id
        from conditions
        where day_bits is null
    )
    join source.netex_operating_days using (id)
    where date between first_date and last_date

    union all

    select
        validity_id,
        is_available,
        date
    from of_types
    semi join assigned using (day_type_id, date)

    union all

    select
        validity_id,
        is_available,
        date
    from of_types
    anti join target.assigned_spans using (day_type_id)
    join target.usual_days('of_types') using (day_type_id, date)
    where is_usual_day
)

select
    validity_id,
    date,
    bool_and(is_available) as is_available
from picked
group by all
