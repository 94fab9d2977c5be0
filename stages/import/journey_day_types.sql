-- One row per journey: it has one day type, for its whole set of dates.

select
    id as journey_id,
    day_type_id
from target.kept_journeys
order by id
