-- One row per date that a validity picks by day bits, operating days or day types.
-- Where a condition has day bits, its operating days and day types do not count.
-- A validity is the set of conditions, such as ValidBetween, that one frame or object has. validity_conditions has each
-- condition's first and last dates. Day bits are ValidDayBits, with a digit for each day from the first.
-- `is_available` is false if any condition takes the date away.

with definitions as (
    select distinct on (id) * from source.netex_conditions order by id, rowid
),

-- The conditions that pick single dates.
conditions as (
    select
        validity_id,
        listed.is_available,
        first_date,
        last_date,
        day_bits,
        day_type_ids,
        operating_day_ids
    from target.validity_conditions as listed
    join definitions on id = condition_id
    where is_listed
        and listed.not_understood is null
),

-- Every date from a condition's start to its end.
days as not materialized (
    select
        *,
        first_date + unnest(target.days_between(first_date, last_date, 'a validity condition'))::integer as date
    from conditions
),

condition_operating_days as (
    select
        *,
        unnest(operating_day_ids) as id
    from conditions
    where day_bits is null
),

day_types as (
    select
        id as key,
        any_value(validity_ids) as validity_ids
    from source.netex_day_types
    group by all
),

days_by_day_type as (
    select
        validity_id,
        is_available,
        date,
        unnest(day_type_ids) as day_type_id
    from days
    where day_bits is null
),

-- Each date of a condition with each of the condition's day types that is valid then.
candidates as materialized (
    select
        validity_id,
        is_available,
        date,
        day_type_id
    from days_by_day_type
    left join target.valid_spans('day_types') on key = day_type_id
    where date between coalesce(valid_from, date) and coalesce(valid_until, date)
),

-- The dates that assignments give to those day types, and that no assignment takes away.
-- assigned_spans has one row per DayTypeAssignment, and assigned_dates has the dates that it covers (is_meant).
assigned as (
    select
        day_type_id,
        date
    from target.assigned_dates
    join target.assigned_spans using (assignment)
    where is_meant
        and date between coalesce(valid_from, date) and coalesce(valid_until, date)
        and day_type_id in (select day_type_id from candidates)
    group by all
    having bool_and(is_available)
),

picked as (
    -- By day bits.
    select
        validity_id,
        is_available,
        date
    from days
    where day_bits[date - first_date + 1] = '1'

    union all

    -- By operating days.
    select
        validity_id,
        is_available,
        date
    from condition_operating_days
    join source.netex_operating_days using (id)
    where date between first_date and last_date

    union all

    -- By day types that have assignments.
    select
        validity_id,
        is_available,
        date
    from candidates
    semi join assigned using (day_type_id, date)

    union all

    -- By the properties of day types that have none. A date is_usual_day if it fits them, as in "Mondays".
    select
        validity_id,
        is_available,
        date
    from candidates
    anti join target.assigned_spans using (day_type_id)
    join target.usual_days('candidates') using (day_type_id, date)
    where is_usual_day
)

select
    validity_id,
    date,
    bool_and(is_available) as is_available
from picked
group by all
