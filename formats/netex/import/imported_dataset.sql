-- One row for the delivery. Its codespace is the one that most journeys' ids start with, or else its ParticipantRef.
-- Its time zone is that of most files, or else that of most organisations. A timestamp without a zone is taken for UTC.

select
    coalesce(
        (
            select mode(id[1:3] order by id)
            from source.netex_journeys
            where regexp_matches(id, '^[A-Z]{3}:')
        ),
        min(participant)
    ) as codespace_hint,
    min(participant) as participant,
    coalesce(
        mode(time_zone order by file),
        (select mode(time_zone order by id) from source.netex_organisations)
    ) as time_zone,
    list_distinct(
        list_concat(list(time_zone), array(select distinct time_zone from source.netex_journeys))
    ) as time_zones,
    mode(language order by file) as language,
    max(try_cast(published_at as timestamptz))::timestamp as published_at
from source.netex_files
