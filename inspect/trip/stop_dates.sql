-- One row: the operating dates nearest to $date on which a journey can be boarded at any of the stops in $ids or, if
-- $is_boarding is false, left there. `before` is the last one before $date, and `after` the first from then on.
-- Nullable: before, after

with day_types as (
    select distinct day_type_id
    from target.pattern_stops
    join target.journeys using (pattern_id)
    join target.journey_day_types on journey_id = journeys.id
    where list_contains($ids::varchar[], stop_id)
        and if($is_boarding::boolean, can_board, can_alight)
)

select
    max(date) filter (date < $date::date) as before,
    min(date) filter (date >= $date::date) as after
from target.day_type_dates
semi join day_types using (day_type_id)
