-- One row per calendar and date: the union of its day types and dated journeys, read as OpenTripPlanner reads them.

with days as (
    select distinct on (id) * from source.netex_operating_days order by id, rowid
),

periods as (
    select period.id, day_bits, coalesce(from_date, from_day.date) as first_date, coalesce(to_date, to_day.date) as last_date
    from source.netex_periods as period
    left join days as from_day on from_day.id = from_day_id
    left join days as to_day on to_day.id = to_day_id
),

period_dates as (
    select distinct id, day_bits is not null as has_bits, first_date + day::integer as date
    from (select *, unnest(target.days_between(first_date, coalesce(last_date, first_date + len(day_bits)::integer - 1), id)) as day from periods)
    -- Days beyond the end of the bits count as running.
    where day_bits is null or day_bits[day + 1] != '0'
),

assigned as (
    select day_type_id, date, is_available from source.netex_day_assignments where date is not null

    union all

    select day_type_id, days.date, true
    from source.netex_day_assignments
    join days on days.id = operating_day_id

    union all

    -- A plain period gives only the day type's days of the week, so none if it names none.
    select day_type_id, period_dates.date, is_available
    from source.netex_day_assignments
    join period_dates on period_dates.id = period_id
    left join source.netex_day_types on netex_day_types.id = day_type_id
    where has_bits or list_has_any(
        days_of_week,
        ['Everyday', dayname(period_dates.date), if(isodow(period_dates.date) < 6, 'Weekdays', 'Weekend')]
    )
),

-- A removal wins, but only within its own day type.
dates_by_part as (
    select day_type_id as part, date from assigned group by all having bool_and(is_available)

    union all

    select journey_id, date
    from source.netex_dated_journeys
    join days on days.id = operating_day_id
    where coalesce(alteration, '') not in ('cancellation', 'replaced')
),

calendars as (
    select calendar_id, unnest(day_type_ids || [id]) as part
    from (select calendar_id, min(journey_key) as row_id from target.imported_journeys group by all)
    join source.netex_journeys using (row_id)
)

select distinct calendar_id, date
from calendars
join dates_by_part using (part)
where date is not null
