-- The macro history_coverage: one row per date that the dumps up to a position cover any of, with what they lack.
-- A position is a dump's place in time, from 1. A dump covers the time from its first to its last departure.
-- Dates and times are on the clocks of `zone`.
-- Runs after: archive/history/views.sql

create or replace macro history_coverage(last_position, zone) as table
with windows as (
    select
        timezone(zone, first_departure) as first_time,
        timezone(zone, last_departure) as last_time,
        position,
        dump,
        missing_airports,
        refused_for is not null as is_doubted
    from history_dumps
    where position <= last_position
),

spans as (
    select
        *,
        greatest(first_time, date) as opens,
        least(last_time, date + 1) as closes
    from (
        select
            unnest(generate_series(first_time::date, last_time::date, interval 1 day))::date as date,
            *
        from windows
    )
),

-- A date is looked at as a whole (with no airport) and for each airport that any of its dumps lacks. Each of those is
-- looked at with all dumps, and with only the trusted ones.
views as (
    from (
        select distinct
            date,
            unnest(list_append(missing_airports, null)) as airport
        from spans
    )
    cross join (select unnest([true, false]) as is_trusted)
),

-- Where two dumps overlap, the time counts for the first.
pieces as (
    select
        views.*,
        position,
        epoch(closes - greatest(opens, max(closes) over before)) as seconds
    from views
    left join spans
        on spans.date = views.date
        and list_contains(missing_airports, airport) is not true
        and not (is_trusted and is_doubted)
    window before as (
        partition by views.date, airport, is_trusted
        order by opens, position
        rows between unbounded preceding and 1 preceding
    )
),

covered as (
    select
        date,
        airport,
        is_trusted,
        if(count(position) = 0, -1, sum(greatest(0, seconds))) as seconds_covered,
        max(seconds_covered) over (partition by date) as most
    from pieces
    group by date, airport, is_trusted
),

gaps as (
    select
        date,
        max(most) as seconds,
        coalesce(list(airport order by airport) filter (not is_trusted and seconds_covered < most), []) as missing,
        bool_and(seconds_covered = 86400) as is_covered
    from covered
    group by date
),

doubts as (
    select
        date,
        count(*) as in_doubt
    from history_at(last_position)
    where status = 'in_doubt'
        and exists (from windows where is_doubted)
    group by date
),

-- A doubted dump may also add or cancel legs. That counts, but is unchecked until a trusted dump covers it.
unchecked as (
    select
        date,
        arg_max(dump, position) as unchecked_dump
    from history_events as events
    join (from windows where is_doubted) using (position)
    where change in ('added', 'reinstated', 'cancelled', 'rerouted', 'aircraft_changed')
        and not exists (
            from windows as later
            where later.position > events.position
                and not later.is_doubted
                and timezone(zone, events.departs_at) between later.first_time and later.last_time
                and not list_contains(later.missing_airports, events.origin)
        )
    group by date
)

select
    date,
    -- These two are set if the data starts or ends within the date.
    if(min(opens) > date, strftime(min(opens), '%H:%M'), null) as starts,
    if(max(closes) < date + 1, strftime(max(closes), '%H:%M'), null) as ends,
    seconds < epoch(max(closes) - min(opens)) as has_gap,
    seconds = 86400 as is_whole,
    missing,
    -- The last dump of the date, if it differs too much to be trusted.
    coalesce(arg_max_null(if(is_doubted, dump, null), position), unchecked_dump) as doubted_dump,
    coalesce(in_doubt, 0) as legs_in_doubt,
    is_covered and in_doubt is null and unchecked_dump is null as is_complete
from spans
join gaps using (date)
left join doubts using (date)
left join unchecked using (date)
group by date, seconds, missing, is_covered, in_doubt, unchecked_dump
