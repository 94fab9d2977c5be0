-- One row per row of the extra flights table that puts no flight in the timetable.
-- That table is the user's own list of flights to add, and `line` is a row's line in its file. extra_legs has its
-- flights on each date within the dump's span, and dropped_rows has the reason for each leg that is not published.
-- Nullable: reasons

with dates as (
    select
        line,
        weekdays,
        -- The first seven dates have every weekday that the later ones have.
        unnest(generate_series(first_date, least(last_date, first_date + 6), interval 1 day)) as date
    from source.extra_flights
),

rows_with_a_date as (
    select line from dates where list_contains(weekdays, dayname(date))
),

outcomes as (
    select
        line,
        -- A duplicate is in the timetable too, from the row that it repeats.
        bool_or(reason is null or reason = 'duplicate') as gives_a_flight,
        list_sort(list(distinct reason)) as reasons
    from target.extra_legs
    -- Where the feed lists the same leg whole, the feed's row decides whether the leg is published.
    left join target.dropped_rows on dropped_rows.row_id = coalesce(repeated_row_id, extra_legs.row_id)
    group by line
)

select
    concat(file, ':', line) as place,
    concat(airline, flight_number, suffix) as flight,
    first_date,
    last_date,
    weekdays,
    line in (from rows_with_a_date) as has_a_date,
    reasons
from source.extra_flights
left join outcomes using (line)
where gives_a_flight is not true
order by line
