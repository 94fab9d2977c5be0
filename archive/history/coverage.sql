-- One row per date from $first to $last, and what the dumps up to the position $position cover of it.
-- Times are on Oslo's clocks.

with windows as (
    select
        timezone('Europe/Oslo', first_departure) as opens,
        timezone('Europe/Oslo', last_departure) as closes,
        *
    from history_dumps
    where position <= $position
),

covered as (
    select
        unnest(generate_series(opens::date, closes::date, interval 1 day))::date as date,
        *
    from windows
)

select
    date,
    count(dump) as dumps,
    if(min(opens)::date = date, strftime(min(opens), '%H:%M'), null) as starts,
    if(max(closes)::date = date, strftime(max(closes), '%H:%M'), null) as ends,
    coalesce(
        list_sort(list_reduce(
            list(missing_airports) filter (dump is not null),
            (everywhere, more) -> list_intersect(everywhere, more)
        )),
        []
    ) as missing,
    arg_max_null(if(refused_for is null, null, dump), position) as refused
from (
    select unnest(generate_series($first::date, $last::date, interval 1 day))::date as date
)
left join covered using (date)
group by date
order by date
