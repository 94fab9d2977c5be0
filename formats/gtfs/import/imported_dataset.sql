-- One row for the feed, from its first agency. GTFS has all its agencies in one time zone.

select
    if(regexp_full_match(agency_id, '[A-Za-z]{3}'), agency_id, agency_name) as codespace_hint,
    agency_name as participant,
    if(
        (select count(distinct agency_timezone) from source.gtfs_agency) > 1,
        error('agency.txt has several time zones, and GTFS allows one.'),
        agency_timezone
    ) as time_zone,
    lower(agency_lang) as language
from source.gtfs_agency
order by row_number
limit 1
