-- One row per journey and date that a DatedServiceJourney gives an id, unless that one is cancelled or replaced.
-- The key of an ordinary journey is its row_id. The journeys of a template have other keys, and so get none of these
-- ids. One that uses other quays on some dates has a run for each set of quays, and each is offered all its ids.

select distinct on (journey_key, date)
    coalesce(runs.journey_key, row_id) as journey_key,
    date,
    dated.id,
    dated.private_code,
    dated.key_values
from source.netex_dated_journeys as dated
join source.netex_journeys as journey on journey.id = journey_id
join source.netex_operating_days as days on days.id = operating_day_id
left join (from target.journey_runs where start is null) as runs using (row_id)
where dated.id is not null
    and date is not null
    and not target.is_called_off(dated.alteration)
order by journey_key, date, dated.rowid
