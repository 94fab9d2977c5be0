-- One row for the delivery. A timestamp without a zone is taken for UTC.

select
    coalesce(
        (select mode(id[1:3] order by id) from source.netex_journeys where regexp_matches(id, '^[A-Z]{3}:')),
        min(participant)
    ) as codespace_hint,
    min(participant) as participant,
    mode(time_zone order by file) as time_zone,
    mode(language order by file) as language,
    max(try_cast(published_at as timestamptz))::timestamp as published_at
from source.netex_files
