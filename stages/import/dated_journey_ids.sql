-- One row per dated journey that has an id in the input. It follows its journey to another date, and stays distinct.

with dated as (
    select
        kept.id as journey_id,
        ids.date - coalesce(days_back, 0) as date,
        target.nordic_id(codespace, 'DatedServiceJourney', ids.id) as id,
        private_code,
        key_values,
        kept.calendar_id
    from target.imported_dated_ids as ids
    join target.kept_journeys as kept using (journey_key)
    left join (select distinct shifted_id, days_back from target.shifted_dates) on shifted_id = kept.calendar_id
    cross join target.dataset
)

select dated.* exclude (calendar_id) replace (
    if(row_number() over (partition by id order by journey_id, date) > 1, target.told_apart(id, concat(journey_id, date)), id) as id
)
from dated
semi join target.imported_dates using (calendar_id, date)
