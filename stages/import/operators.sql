-- One row per operator of a line or a journey. One that the input refers to and does not define is named by its id.

with defined as (
    select * exclude (given_id)
    from (select imported_organisations.* replace (target.nordic_id(codespace, 'Operator', id) as id), imported_organisations.id as given_id from target.imported_organisations, target.dataset)
    qualify row_number() over (partition by id order by given_id != id, given_id) = 1
),

used as (
    select operator_id as id from target.lines
    union
    select operator_id from target.journeys where operator_id is not null
)

select id, coalesce(name, split_part(id, ':', 3)) as name, legal_name, company_number, url, phone, gtfs
from used
left join defined using (id)
