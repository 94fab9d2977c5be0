-- One row per remark that the run's summary makes about time zones, the user's table of quays, or references that
-- find nothing.
-- import_zone has the time zone that was chosen, and kept_journeys the input's journeys that are in the timetable.
-- given_quays is the user's table, which assigns quays to stops. Its `input` can limit a row to one input of a merge.

select
    'zone_by_position' as kind,
    concat(
        'The input names no time zone. Its stops lie in ',
        time_zone,
        ', so that zone is used. To use another, set timeZone.'
    ) as message
from target.import_zone
where is_by_position

union all

select
    'other_zone',
    concat(
        'The times of ',
        target.counted(count(*), 'journey'),
        ' in ',
        string_agg(distinct journeys.time_zone, ', ' order by journeys.time_zone),
        ' are converted to ',
        any_value(dataset.time_zone),
        '.'
    )
from target.imported_journeys as journeys
semi join target.kept_journeys using (journey_key)
join target.dataset on dataset.time_zone != journeys.time_zone
having count(*) > 0

union all

select
    'unknown_stop_in_quays',
    concat(
        'The table of quays names ',
        target.counted(count(*), 'stop'),
        ' that the input does not have, such as ',
        min(concat(stop_id, ' (', place, ')')),
        '.'
    )
from source.given_quays
where
    not exists (
        from target.imported_stops as stop
        where coalesce(source_id, id) = given_quays.stop_id
            and (
                given_quays.input is null
                or given_quays.input = coalesce(stop.input, (select input from target.import_settings))
            )
    )
    -- In a merge, the stop may have become another input's stop at the same quay.
    and not exists (
        from target.imported_stops
        where input is not null
            and quay_id = given_quays.quay_id
    )
having count(*) > 0

union all

-- An object that the input defines and no reader takes is not unknown. It is counted as not carried.
select
    'unknown_reference',
    concat(
        referrer,
        ' has ',
        target.counted(sum(total), 'broken reference'),
        ': ',
        listed(list_sort(list(concat('"', id, '"', ' (' || place || ')'))), 3),
        '.',
        if(
            bool_or(is_change),
            ' Such a row is passed over, so a journey that it was meant for may have wrong dates, times or stops.',
            ''
        )
    )
from target.unknown_references
where defined_as is null
group by referrer
