-- One row per right that has been granted on the view $1, as the statement that grants it again.
-- PostgreSQL runs this before an export drops a view of ours to make it anew.

select
    format(
        'grant %s on %s to %s %s',
        privilege_type,
        pg_class.oid::regclass,
        case when grantee = 0 then 'public' else grantee::regrole::text end,
        case when is_grantable then 'with grant option' end
    ) as statement
from pg_class
cross join aclexplode(relacl)
where pg_class.oid = $1::regclass
