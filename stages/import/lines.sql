-- One row per line that has a journey. A line without an operator is run by its authority, and one without a network
-- is in a network named after its authority or operator. Columns that are not named here pass as they were imported.

select
    line.* exclude (place, authority_id, network_name) replace (
        target.object_id(dataset.codespace, 'Line', line.id) as id,
        coalesce(line.source_id, line.id) as source_id,
        coalesce(line.name, line.public_code, line.id) as name,
        coalesce(line.mode, 'unknown') as mode,
        target.hex_colour(line.colour) as colour,
        target.hex_colour(line.text_colour) as text_colour,
        target.object_id(
            dataset.codespace,
            'Operator',
            coalesce(line.operator_id, line.authority_id, 'unknown')
        ) as operator_id,
        target.network_id_of(dataset.codespace, line) as network_id,
        target.web_address(line.url) as url,
        target.object_ids(dataset.codespace, 'Notice', line.notice_ids) as notice_ids
    )
from target.imported_lines as line, target.dataset
where target.object_id(dataset.codespace, 'Line', line.id) in (select line_id from target.kept_journeys)
