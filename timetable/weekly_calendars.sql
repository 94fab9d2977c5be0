-- One row per calendar in `dates`, as a weekly pattern with exceptions.
-- A weekday (1 for Monday) is in the pattern if most of its dates run, which gives the fewest exceptions.

with spanned as (
    select
        id,
        unnest(generate_series(min(date), max(date), interval 1 day))::date as date
    from dates
    group by id
),

days as (
    select
        spanned.id,
        spanned.date,
        isodow(spanned.date) as weekday,
        dates.id is not null as runs
    from spanned
    left join dates
        on dates.id = spanned.id
        and dates.date = spanned.date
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
    [day for day in range(1, 8) if bit_or(is_usual::integer << weekday::integer) >> day & 1 = 1] as weekdays,
    list_sort(coalesce(list(date) filter (runs and not is_usual), [])) as added,
    list_sort(coalesce(list(date) filter (is_usual and not runs), [])) as removed
from days
join votes using (id, weekday)
group by id
