-- One row per date of an assignment. Where its bits run out, the day type's days of the week hold, and none if it names
-- none. OpenTripPlanner knows no validity, so dates up to a year outside that are there to tell how it differs.

with reaches as (
    select
        *,
        greatest(
            least(first_date, written_first),
            if(len(day_bits) > 0 or first_date = last_date, null, valid_from - 366)
        ) as reach_first,
        least(greatest(last_date, written_last), if(first_date = last_date, null, valid_until + 366)) as reach_last
    from target.assigned_spans
    where kind is not null
        and not_understood is null
),

dates as materialized (
    select
        assignment,
        day_type_id,
        reach_first + unnest(target.days_between(reach_first, reach_last, day_type_id))::integer as date
    from reaches
),

judged as (
    select
        *,
        date between first_date and last_date as is_inside,
        coalesce(date between written_first and written_last, false) as is_inside_as_written,
        if(is_inside, day_bits[date - first_date + 1], null) as bit
    from dates
    join (select * exclude (day_type_id, validity_ids) from reaches) using (assignment)
    join target.usual_days('dates') using (day_type_id, date)
)

select
    assignment,
    date,
    kind in ('date', 'operating_day') or bit is not distinct from '1' as is_named,
    is_named or (is_inside and is_usual_day and (kind = 'period' or (bit = '' and names_days))) as is_meant,
    is_usual_day,
    case
        when kind = 'operating_day' then true
        when kind = 'date' then is_available
        when is_inside_as_written and if(kind = 'bits', day_bits[date - written_first + 1] != '0', is_weekday)
            then is_available
    end as for_planner
from judged
where is_meant
    or for_planner is not null
