-- One row per date of each extra flight within the dump's span, with any rows that the feed has of the same leg.
-- Extra flights are the user's own table of flights to add, with weekdays and local times. listings has the feed's rows
-- as legs, of which service type J is a scheduled passenger flight. Each new row gets a `row_id` after those of the
-- dump, which row_places has.

with listed as (
    from target.listings
    where unreadable is null
        and service_type = 'J'
),

span as (
    select
        min(departs_at) as starts_at,
        max(departs_at) as ends_at
    from listed
),

dates as (
    select
        *,
        unnest(
            generate_series(greatest(first_date, starts_at::date), least(last_date, ends_at::date + 1), interval 1 day)
        )::date as date
    from source.extra_flights, span
),

dated as (
    select
        (select max(row_id) from source.row_places) + row_number() over (order by line, date) as row_id,
        file,
        line,
        airline,
        flight_number,
        origin,
        destination,
        timezone(time_zone, date + departs)::timestamp as departs_at,
        timezone(time_zone, date + if(arrives < departs, 1, 0) + arrives)::timestamp as arrives_at
    from dates
    cross join target.flight_dataset
    where list_contains(weekdays, dayname(date))
        and departs_at between starts_at and ends_at
),

-- The feed is newer than the table, so a listing within six hours is the same leg, retimed.
-- The listing and the extra flight must each be the other's nearest in time.
matches as (
    select
        dated.row_id,
        listed.row_id as listed_row_id,
        listed.departs_at is not null and listed.arrives_at is not null as is_whole,
        is_cancelled,
        epoch(coalesce(listed.departs_at - dated.departs_at, listed.arrives_at - dated.arrives_at)) as shift
    from dated
    join listed using (airline, origin, destination)
    where ltrim(listed.flight_number, '0') = ltrim(dated.flight_number, '0')
        and abs(shift) <= 6 * 3600
    qualify rank() over (partition by dated.row_id order by abs(shift)) = 1
        and row_number() over (partition by listed_row_id order by abs(shift), dated.row_id) = 1
),

-- A row of the status feed whose partner at the other airport is missing has only one end of the leg.
-- The extra flight gives the other end, moved by as much as the feed has moved this one (`shift`).
in_feed as (
    select
        row_id,
        min(listed_row_id) filter (is_whole) as repeated_row_id,
        list_sort(list(listed_row_id) filter (not is_whole)) as completed_row_ids,
        bool_or(is_cancelled) as is_cancelled,
        to_seconds(min(shift)) as shift
    from matches
    group by all
)

select
    row_id,
    file,
    line,
    departs_at + coalesce(shift, interval 0 second) as departs_at,
    arrives_at + coalesce(shift, interval 0 second) as arrives_at,
    coalesce(is_cancelled, false) as is_cancelled,
    repeated_row_id,
    coalesce(completed_row_ids, []) as completed_row_ids
from dated
left join in_feed using (row_id)
order by row_id
