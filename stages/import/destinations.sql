-- One row per sign that a pattern shows, and per place that such a sign names as a via.

with shown as (
    select sign
    from
        (
            select distinct sign
            from target.imported_calls

            union

            select [coalesce(name, id)]
            from target.stop_quays
        ),
        target.dataset
    where target.sign_id(codespace, sign) in (select destination_id from target.pattern_stops)
),

signs as (
    select sign
    from shown

    union

    select [unnest(sign[2:])]
    from shown
)

select distinct on (id)
    target.sign_id(codespace, sign) as id,
    sign[1] as front_text,
    [target.sign_id(codespace, [via]) for via in sign[2:]] as via_ids
from signs, target.dataset
order by id, sign
