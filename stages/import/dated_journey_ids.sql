-- One row per dated journey that has an id in the input. If a change of time zone moves the journey to the day before,
-- the id moves with it. Where several dated journeys have one id, the first keeps it and the others get a suffix.
-- A dated journey is one journey on one date. imported_dated_ids has their ids in the input, and kept_journeys has the
-- journeys that are in the timetable. shifted_dates says how many days a moved calendar went back.

with dated as (
    select
        kept.id as journey_id,
        kept.calendar_id,
        ids.* exclude (journey_key) replace (
            ids.date - coalesce(moved.days_back, 0) as date,
            target.object_id(dataset.codespace, 'DatedServiceJourney', ids.id) as id
        )
    from target.imported_dated_ids as ids
    join target.kept_journeys as kept using (journey_key)
    left join (
        select distinct
            shifted_id,
            days_back
        from target.shifted_dates
    ) as moved on moved.shifted_id = kept.calendar_id
    cross join target.dataset
)

select
    dated.* exclude (calendar_id) replace (
        if(
            row_number() over (partition by id order by journey_id, date) > 1,
            target.told_apart(id, concat(journey_id, date)),
            id
        ) as id
    )
from dated
-- Only the dates that the journey runs on are kept.
semi join target.imported_dates using (calendar_id, date)
