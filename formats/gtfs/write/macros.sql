-- What several files of a feed write alike.

create temp macro gtfs_clock(seconds) as printf('%02d:%02d:%02d', seconds // 3600, seconds // 60 % 60, seconds % 60);

-- A number near zero would otherwise be written with an exponent.
create temp macro gtfs_degrees(value) as
    regexp_replace(if(abs(value) < 1e-4, printf('%.12f', value), value::varchar), '\.?0*$', '');

create temp macro gtfs_wheelchair(access) as
    case access
        when 'true' then 1
        when 'false' then 2
    end;

create temp macro request_type(method) as
    case
        when method is null or method = 'noneRequired' then 0
        when method in ('phoneCall', 'sms', 'mobileApp') then 2
        else 3
    end;

-- An agency has the id that GTFS input gave it, unless two had that.
create temp view agency_ids as
select
    id,
    if(own_id is not null and count(*) over (partition by coalesce(own_id, id)) = 1, own_id, id) as agency_id
from (
    select
        id,
        gtfs ->> 'agency_id' as own_id
    from operators
)
