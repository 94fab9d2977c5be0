-- One row per leg that takes off while another of its flight is in the air, named as in "WF892 on 2026-01-12".
-- Nullable: none

select concat(airline, flight_number, suffix, ' on ', departs_at::date) as flight
from target.overlapping_legs
join target.legs using (leg_id)
order by departs_at, flight
