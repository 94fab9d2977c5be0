-- One row per row of the status feed: a departure or an arrival, with its time as a UTC instant.
-- `root_airport` is where the event takes place. `flight_id` is the airline, the number and any suffix, as in WF892A.
-- moved_rows retimes rows that were borrowed from an earlier dump, if their leg's other end has a new time since.

-- A fix is the user's SQL that corrects the feed. These are the rows that no fix has touched, and the others as the
-- fixes left them.
with fixed as (
    select *
    from source.status_rows
    anti join target.row_fixes using (row_id)

    union all by name

    select *
    from target.fixed_rows
),

parsed as (
    select
        row_id,
        case upper(arr_dep)
            when 'D' then 'departure'
            when 'A' then 'arrival'
        end as side,
        unique_id,
        upper(airline) as airline,
        flight_id,
        case
            when starts_with(upper(flight_id), upper(airline)) then trim(upper(flight_id)[len(airline) + 1:])
        end as code,
        upper(root_airport) as airport,
        -- The airport field is the end of the whole flight, and the vias come in flying order.
        regexp_extract_all(upper(coalesce(via_airport, '')), '\w+') as vias,
        upper(fixed.airport) as far_end,
        schedule_time,
        target.feed_instant(schedule_time) + to_seconds(coalesce(moved_rows.seconds, 0)) as scheduled_at,
        coalesce(upper(status_code) = 'C', false) as is_cancelled
    from fixed
    left join source.moved_rows using (root_airport, unique_id, flight_id)
)

select
    row_id,
    side,
    unique_id,
    airline,
    regexp_extract(code, '^\d+') as flight_number,
    regexp_extract(code, '[A-Z]$') as suffix,
    airport,
    coalesce(if(side = 'departure', vias[1], vias[-1]), far_end) as other_end,
    scheduled_at,
    is_cancelled,
    case
        when airline is null then 'airline is missing'
        when unique_id is null then 'uniqueID is missing'
        when side is null then 'arr_dep is neither A nor D'
        when scheduled_at is null then concat('schedule_time "', schedule_time, '" is not a date and time')
        -- Private and foreign traffic has call signs here, which is no fault in the dump.
        when airline in (select code from source.airlines)
            and not regexp_full_match(coalesce(code, ''), '\d{1,5}[A-Z]?')
            then concat('flight_id "', flight_id, '" is not ', airline, ' and a number')
    end as unreadable
from parsed
