-- One row for the feed, from its first agency. The codespace will be the one that most Nordic trip ids start with.
-- Without any, it is the agency's id if that is three letters, and else the start of its name.

select
    coalesce(
        (
            select mode(trip_id[1:3] order by trip_id)
            from source.gtfs_trips
            where regexp_matches(trip_id, '^[A-Z]{3}:ServiceJourney:')
        ),
        if(regexp_full_match(agency_id, '[A-Za-z]{3}'), agency_id, agency_name)
    ) as codespace_hint,
    agency_name as participant,
    agency_timezone as time_zone,
    array(
        select distinct agency_timezone
        from source.gtfs_agency
        where agency_timezone is not null
    ) as time_zones,
    lower(agency_lang) as language
from source.gtfs_agency
order by row_number
limit 1
