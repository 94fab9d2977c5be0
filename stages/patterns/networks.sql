-- One row per airline that has a flight: each has a network of its own.

select
    replace(operators.id, ':Operator:', ':Network:') as id,
    operators.name,
    authorities.id as authority_id
from target.operators
cross join target.authorities
