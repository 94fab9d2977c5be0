-- One row per input of a merge and earlier input that has some of its journeys too. A journey that several earlier
-- inputs have counts for the first of them.
-- duplicate_journeys has those journeys, and duplicate_dates tells on which of their dates an earlier input has them.
-- Nullable: none

with counted_dates as (
    select
        dates_key,
        count(*) filter (has_twin) as dates
    from target.duplicate_dates
    group by all
)

select
    own.file as input,
    twin_input as earlierInput,
    count(*) as journeys,
    sum(dates) as datedJourneys,
    min(coalesce(own.gtfs ->> 'trip_id', own.source_id, own.id)) as example
from target.duplicate_journeys
join source.merged_journeys as own on own.id = journey_id
join counted_dates using (dates_key)
group by all
order by input, earlierInput
