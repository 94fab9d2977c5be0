-- One row per journey of a merge that an earlier input has too, on some or all of its dates.
-- twin_journeys has each such journey with each of its twins. Journeys whose calendars overlap with those of their
-- twins in the same ways are duplicates on the same dates, and so share a `dates_key`.

select
    twins.journey_id,
    arg_min(twin_id, (inputs.position, twin_id)) as twin_id,
    arg_min(input, inputs.position) as twin_input,
    hex(bit_xor(distinct md5_number(concat_ws(' ', twins.calendar_id, twin_calendar_id, seconds_apart)))) as dates_key
from target.twin_journeys as twins
join target.input_journeys as twin on twin.journey_id = twin_id
join source.merged_inputs as inputs on inputs.file = input
group by all
