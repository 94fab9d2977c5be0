-- One row per line that has a journey. Of its operator and its authority, either stands in for the other.

with used as (
    select
        *,
        target.nordic_id(codespace, 'Line', id) as line_id,
        coalesce(operator_id, authority_id, 'unknown') as runner,
        coalesce(network_id, authority_id, operator_id, 'unknown') as network
    from target.imported_lines, target.dataset
    where line_id in (select line_id from target.kept_journeys)
)

select
    line_id as id,
    coalesce(source_id, used.id) as source_id,
    coalesce(name, public_code, used.id) as name,
    public_code,
    coalesce(mode, 'unknown') as mode,
    submode,
    nullif(regexp_extract(colour, '^#?([0-9A-Fa-f]{6})$', 1), '') as colour,
    nullif(regexp_extract(text_colour, '^#?([0-9A-Fa-f]{6})$', 1), '') as text_colour,
    target.nordic_id(codespace, 'Operator', runner) as operator_id,
    target.nordic_id(codespace, 'Network', network) as network_id,
    description,
    target.web_address(url) as url,
    private_code,
    target.nordic_ids(codespace, 'Notice', notice_ids) as notice_ids,
    key_values,
    gtfs
from used
