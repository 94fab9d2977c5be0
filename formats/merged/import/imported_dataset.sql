-- One row for the merged timetable. Its codespace, participant and time zone are those of the first input.
-- merged_dataset has one row for each input, and merged_inputs gives their order. The language 'und' means unknown.

select
    arg_min(codespace, position) as codespace_hint,
    arg_min(participant, position) as participant,
    arg_min(time_zone, position) as time_zone,
    list(distinct time_zone) as time_zones,
    arg_min(language, position) filter (language != 'und') as language,
    max(published_at) as published_at,
    bool_or(is_synthetic) as is_synthetic,
    bool_or(has_own_stops) as has_own_stops
from source.merged_dataset
join source.merged_inputs using (file)
