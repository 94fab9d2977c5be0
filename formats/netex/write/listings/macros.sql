-- Queries that several listings of a Nordic delivery share.
-- A journey may not have both day types and dated journeys. So one that has an id for any of its dates is written with
-- a dated journey for each date, and without day types.
-- Runs after: none

-- One row per journey that is written with dated journeys, and date that it runs on.
create temp macro written_dated_journeys() as table
from dated_journeys
where journey_id in (select journey_id from dated_journey_ids);

-- One row per day type that is written.
-- That leaves out those which only dated journeys have, unless a block needs them.
create temp macro written_day_types(has_dated_journeys) as table
select
    day_type_id as id,
    min(date) as first_date
from day_type_dates
where not has_dated_journeys
    or day_type_id in (
        select day_type_id
        from journey_day_types
        join journeys on journeys.id = journey_id
        where block_id is not null
            or journeys.id not in (select journey_id from dated_journey_ids)
    )
group by all;
