-- One row per leg that the dump being folded would move or withdraw, or adds to the dates of the dump before it.
-- Only the legs that the dump vouches for count: those that it would list if they still flew. A turn below zero marks a
-- row from before its dump's time span. A leg that has only another aircraft or journey has not moved.
-- Runs after: archive/history/fold/first_listed.sql

select columns(['date', 'airline', 'origin', 'destination'])
from old_legs
anti join (from pairs join new_legs using (new_id)) as listed using (old_id, destination, departs_at, arrives_at)
where is_vouched_for
    and turn > 0
    and status in ('scheduled', 'in_doubt')

union all by name

select columns(['date', 'airline', 'origin', 'destination'])
from first_listed
where was_vouched_for
