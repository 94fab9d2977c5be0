-- One row for the first line of the user's table of quays that does not make clear which input's stop it means.
-- That table, given_quays, says which quay a stop_id is, and may name the `input` of the merge that has the stop.
-- `place` is the line's file and number. In the merged_ tables, `file` is the input that a row is from.
-- Nullable: none

-- The line names no input, and several inputs have different stops with its stop_id.
select
    concat(
        given.place,
        ': ',
        string_agg(distinct stops.file, ' and ' order by stops.file),
        ' have different stops with the id ',
        given.stop_id,
        '. Name the one that is meant in a column "input".'
    ) as message
from source.given_quays as given
join source.merged_stops as stops on stops.source_id = given.stop_id
where given.input is null
group by given.place, given.stop_id
having count(distinct (stops.name, stops.latitude, stops.longitude)) > 1
    and count(distinct stops.file) > 1

union all

-- The line names an input that the merge does not have.
select
    concat(
        place,
        ': there is no input ',
        input,
        '. They are ',
        (select string_agg(file, ', ' order by position) from source.merged_inputs),
        '.'
    )
from source.given_quays
where input not in (select file from source.merged_inputs)
order by message
limit 1
