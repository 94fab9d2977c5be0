-- One row for the timetable. The settings outrank what the input says, and what neither says gets a stand-in.
-- imported_dataset is what the input says of itself, import_settings has the user's settings, and import_zone the time
-- zone that was chosen. The codespace is the three letters that start the timetable's ids.
-- national_codespace is NSR, that of the national stop register, and is_national says whether an id starts with it.

-- The first three letters of the hint: an agency called Town Bus gives TOW.
with letters as (
    select upper(regexp_replace(strip_accents(codespace_hint), '[^A-Za-z]', '', 'g'))[1:3] as code
    from target.imported_dataset
)

select
    coalesce(given.codespace, if(len(code) = 3 and code != national_codespace(), code, 'XXX')) as codespace,
    coalesce(
        nullif(regexp_replace(strip_accents(participant), '[^\w.:-]+', '_', 'g'), ''),
        given.codespace,
        'unknown'
    ) as participant,
    import_zone.time_zone,
    coalesce(nullif(regexp_extract(language, '^[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*$'), ''), 'und') as language,
    coalesce(published_at, (select min(date) from target.imported_dates), '2000-01-01') as published_at,
    -- The stops travel with the timetable, unless all are national quays of which nothing more is known.
    coalesce(
        has_own_stops,
        exists (
            from target.imported_stops
            where latitude is not null
                or not is_national(coalesce(quay_id, ''))
                or quay_id in (select id from source.register_places)
        )
    ) as has_own_stops,
    coalesce(is_synthetic, false) as is_synthetic,
    false as is_flights
from target.imported_dataset as input, target.import_settings as given, target.import_zone, letters
