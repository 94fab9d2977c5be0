-- One row per leg that takes off while another of its flight is in the air, named as in "WF892 on 2026-01-12".
-- Nullable: none

select concat(airline, flight_number, suffix, ' on ', timezone(time_zone, departs_at::timestamptz)::date) as flight
from target.overlapping_legs
join target.legs using (leg_id)
cross join target.flight_dataset
order by departs_at, flight
