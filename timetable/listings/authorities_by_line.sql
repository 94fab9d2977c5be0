-- One row per line and the authority behind it.
-- Nullable: target.authorities

with used as (
    select
        lines.id as line_id,
        authority_id as id
    from lines
    join networks on networks.id = network_id
)

from authorities
join used using (id)
order by line_id, id
