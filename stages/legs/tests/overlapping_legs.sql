-- No leg takes off while another leg of its flight is in the air.
-- severity: warning
-- Nullable: none

with overlapping as (
    select
        leg_id,
        concat(airline, flight_number, suffix, ' on ', timezone(time_zone, departs_at::timestamptz)::date) as flight,
        departs_at
    from target.overlapping_legs
    join target.legs using (leg_id)
    cross join target.flight_dataset
),

flights as (
    select
        flight,
        min(departs_at) as departs_at,
        count(*) as cases
    from overlapping
    group by flight
),

note as (
    select
        listed(list(flight order by departs_at, flight), 3) as subject,
        concat(
            'Two legs of one flight overlap in ', counted(sum(cases), 'case'), ', and both legs are kept: ',
            subject, '.'
        ) as message
    from flights
)

from overlapping
cross join note
order by departs_at, flight, leg_id
