-- weekly_calendars(dates) gives one row per calendar, as a weekly pattern with exceptions.
-- Its argument names a table with one row per calendar's `id` and `date`.
-- A weekday (1 for Monday) is in the pattern if most of its dates run, which gives the fewest exceptions.
-- Runs after: none

create temp macro weekly_calendars(calendar_dates) as table
with running as (
    from query_table(calendar_dates)
),

spanned as (
    select
        id,
        unnest(generate_series(min(date), max(date), interval 1 day))::date as date
    from running
    group by id
),

days as (
    select
        spanned.id,
        spanned.date,
        isodow(spanned.date) as weekday,
        running.id is not null as runs
    from spanned
    left join running
        on running.id = spanned.id
        and running.date = spanned.date
),

votes as (
    select
        id,
        weekday,
        2 * count(*) filter (runs) > count(*) as is_usual
    from days
    group by all
)

select
    id,
    min(date) as first_date,
    max(date) as last_date,
    -- The usual weekdays are gathered as bits, since DuckDB cannot spill a list that it is building.
    [day for day in range(1, 8) if bit_or(is_usual::integer << weekday::integer) >> day & 1 = 1] as weekdays,
    list_sort(coalesce(list(date) filter (runs and not is_usual), [])) as added,
    list_sort(coalesce(list(date) filter (is_usual and not runs), [])) as removed
from days
join votes using (id, weekday)
group by id;
