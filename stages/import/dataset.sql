-- One row for the timetable. The settings outrank what the input says.

with letters as (
    select upper(regexp_replace(strip_accents(codespace_hint), '[^A-Za-z]', '', 'g'))[1:3] as code from target.imported_dataset
)

select
    coalesce(given.codespace, if(len(code) = 3 and code != 'NSR', code, 'XXX')) as codespace,
    coalesce(nullif(regexp_replace(strip_accents(participant), '[^\w.:-]+', '_', 'g'), ''), given.codespace, 'unknown') as participant,
    coalesce(given.time_zone, input.time_zone, '') as time_zone,
    coalesce(nullif(regexp_extract(language, '^[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*$'), ''), 'und') as language,
    coalesce(published_at, (select min(date) from target.imported_dates), '2000-01-01') as published_at,
    exists (from target.imported_stops where latitude is not null) as has_own_stops,
    false as is_synthetic
from target.imported_dataset as input, target.import_settings as given, letters
