-- One row per date from $first to $last, and what the dumps up to the position $position cover of it.
-- Dates and times are on the clocks of $time_zone.
-- A position is a dump's place in time, from 1. A dump covers the time from its first to its last departure.
-- Nullable: starts, ends, refused
-- Runs after: archive/history/history_dumps.sql

with windows as (
    select
        timezone($time_zone::varchar, first_departure) as opens,
        timezone($time_zone::varchar, last_departure) as closes,
        *
    from history_dumps
    where position <= $position
),

covered as (
    select
        unnest(generate_series(opens::date, closes::date, interval 1 day))::date as date,
        *
    from windows
),

asked as (
    select unnest(generate_series($first::date, $last::date, interval 1 day))::date as date
)

select
    date,
    count(dump) as dumps,
    -- These two are set if the data starts or ends within the date.
    if(min(opens)::date = date, strftime(min(opens), '%H:%M'), null) as starts,
    if(max(closes)::date = date, strftime(max(closes), '%H:%M'), null) as ends,
    -- The airports that every dump of the date lacks.
    coalesce(
        list_sort(list_reduce(
            list(missing_airports) filter (dump is not null),
            (everywhere, more) -> list_intersect(everywhere, more)
        )),
        []
    ) as missing,
    -- The last dump of the date, if it has lost too many flights to be trusted.
    arg_max_null(if(refused_for is null, null, dump), position) as refused
from asked
left join covered using (date)
group by date
order by date
