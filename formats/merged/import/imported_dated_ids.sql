-- One row per dated journey that has an id. A journey's key is its rowid in merged_journeys.

select
    journeys.rowid as journey_key,
    dated.* exclude (journey_id, file)
from source.merged_dated_journey_ids as dated
join source.merged_journeys as journeys on journeys.id = journey_id
