-- One row per journey: it has one day type, for its whole set of dates.
-- kept_journeys has the input's journeys that are in the timetable, with their new ids.

select
    id as journey_id,
    day_type_id
from target.kept_journeys
order by id
