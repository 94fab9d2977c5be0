-- One row per operator of a line or a journey. One that the input refers to and does not define is named by its id.

with defined as (
    select imported_organisations.* replace (target.nordic_id(codespace, 'Operator', id) as id)
    from target.imported_organisations, target.dataset
),

used as (
    select operator_id as id from target.lines
    union
    select operator_id from target.journeys where operator_id is not null
)

select id, coalesce(name, split_part(id, ':', 3)) as name, legal_name, company_number, url, phone, gtfs
from used
left join defined using (id)
