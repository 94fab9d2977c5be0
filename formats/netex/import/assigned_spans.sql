-- One row per DayTypeAssignment, with the first and last dates that it covers.
-- One that names an undefined period or day covers none, and journey_doubts leaves out the journeys that depend on it.
-- `not_understood` is a message that says why the dates cannot be worked out. `kind` is null if the assignment names
-- nothing usable. Day bits are ValidDayBits, such as 1111100, with a digit for each day from the first.
-- A validity is the set of conditions, such as ValidBetween, that one frame or object has.
-- target.valid_spans gives the first and last dates that a row's validities allow, as valid_from and valid_until.

-- The first definition of each OperatingDay.
with days as (
    select distinct on (id) * from source.netex_operating_days order by id, rowid
),

file_zones as (
    select
        file,
        target.zone_of(time_zone) as zone
    from source.netex_files
),

-- The first definition of each period. Each of its ends is a date or an OperatingDay, and day bits can stand for the
-- last. The written dates are as the text has them, and the others are in the file's time zone.
periods as (
    select distinct on (period.id)
        period.id,
        period.validity_ids,
        day_bits,
        coalesce(period.not_understood, from_day.not_understood, to_day.not_understood) as period_flaw,
        (from_date is null and from_day_id is not null and from_day.id is null)
            or (to_date is null and to_day_id is not null and to_day.id is null) as lacks_day,
        coalesce(from_date, from_day.date) as written_first,
        coalesce(to_date, to_day.date, written_first + len(day_bits)::integer - 1) as written_last,
        target.local_date(written_first, from_instant, zone) as first_date,
        coalesce(
            target.local_date(to_date, to_instant, zone),
            to_day.date,
            first_date + len(day_bits)::integer - 1
        ) as last_date
    from source.netex_periods as period
    left join file_zones using (file)
    left join days as from_day on from_day.id = from_day_id
    left join days as to_day on to_day.id = to_day_id
    order by period.id, period.rowid
),

-- Each day type's validity, and a property of it that cannot be worked out, such as a type of holiday.
day_types as (
    select
        id,
        any_value(validity_ids) as type_validity_ids,
        min(file || ': ' || not_understood) as property_not_understood
    from source.netex_day_types
    group by all
),

-- Each assignment, with all the validities that limit it: its own, and those of its day type, period and day.
assignments as (
    select
        assignments.rowid as key,
        assignments.* replace (
            list_distinct(
                list_concat(assignments.validity_ids, type_validity_ids, periods.validity_ids, days.validity_ids)
            ) as validity_ids,
            coalesce(is_available, true) as is_available
        ),
        property_not_understood
    from source.netex_day_assignments as assignments
    left join day_types on day_types.id = day_type_id
    left join periods on periods.id = period_id
    left join days on days.id = operating_day_id
),

-- A period that lacks a start or an end takes it from the validity.
spans as (
    select
        key as assignment,
        day_type_id,
        case
            when assignments.date is not null then 'date'
            when days.date is not null then 'operating_day'
            when periods.period_flaw is not null or lacks_day then null
            when periods.id is not null then if(day_bits is null, 'period', 'bits')
        end as kind,
        is_available,
        coalesce(assignments.date, days.date, periods.first_date, valid_from) as first_date,
        coalesce(assignments.date, days.date, periods.last_date, valid_until) as last_date,
        coalesce(assignments.date, days.date, written_first) as written_first,
        coalesce(assignments.date, days.date, written_last) as written_last,
        day_bits,
        valid_from,
        valid_until,
        assignments.validity_ids,
        coalesce(
            concat(assignments.file || ': ')
                || coalesce(assignments.not_understood, days.not_understood, periods.period_flaw),
            valid.not_understood
        ) as flaw,
        coalesce(period_id, operating_day_id) as named_id,
        property_not_understood
    from assignments
    left join days on days.id = operating_day_id
    left join periods on periods.id = period_id
    left join target.valid_spans('assignments') as valid using (key)
)

select
    * exclude (flaw, named_id, property_not_understood),
    case
        when flaw is not null then flaw
        when kind is null and named_id is null
            then concat('An assignment of ', day_type_id, ' names no date, day or period')
        when kind is not null and (first_date is null or last_date is null)
            then concat('The period ', named_id, ' has no start or no end')
        when least(last_date, valid_until + 366) - greatest(first_date, valid_from - 366) > target.longest_period()
            then concat('The period ', named_id, ' is longer than the limit of 100 years. Give it an earlier end')
        when property_not_understood like '%timebands%' then property_not_understood
        -- Dates and bits have taken holidays and the like into account.
        when kind = 'period' or (kind = 'bits' and len(day_bits) <= last_date - first_date) then property_not_understood
    end as not_understood
from spans
