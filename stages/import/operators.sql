-- One row per operator of a line or a journey. One that the input refers to and does not define is named by its id.

with defined as (
    select
        target.object_id(dataset.codespace, 'Operator', organisation.id) as operator_id,
        organisation.* exclude (id)
    from target.imported_organisations as organisation, target.dataset
),

used as (
    select operator_id
    from target.lines

    union

    select operator_id
    from target.journeys
    where operator_id is not null
),

completed as (
    select
        used.operator_id as id,
        defined.* exclude (operator_id) replace (
            coalesce(defined.name, split_part(used.operator_id, ':', 3)) as name,
            target.web_address(defined.url) as url
        )
    from used
    left join defined on defined.operator_id = used.operator_id
)

-- The cast to a row of target.operators drops any column that only authorities have.
select unnest(cast_to_type(completed, (select operators from target.operators limit 0)))
from completed
