-- One row per journey and date that has an id of its own (a DatedServiceJourney), in any input of a merge.
-- The import refers to a journey by a key, which is its rowid in merged_journeys.

select
    journeys.rowid as journey_key,
    dated.* exclude (journey_id, file)
from source.merged_dated_journey_ids as dated
join source.merged_journeys as journeys on journeys.id = journey_id
