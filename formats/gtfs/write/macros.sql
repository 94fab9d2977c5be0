-- The macros and the view that the queries for several files of a GTFS feed share.
-- The JSON column `gtfs` of a timetable's row keeps what GTFS input said of it, such as its id.
-- Runs after: timetable/views.sql

create temp macro gtfs_clock(seconds) as printf('%02d:%02d:%02d', seconds // 3600, seconds // 60 % 60, seconds % 60);

-- A number near zero would otherwise be written with an exponent.
create temp macro gtfs_degrees(value) as
    regexp_replace(if(abs(value) < 1e-4, printf('%.12f', value), value::varchar), '\.?0*$', '');

-- No value in GTFS may hold a tab or a line break. Each becomes one space, together with the white space around it.
-- Every value of every file passes through here, and the plain searches are much faster than the pattern.
create temp macro on_one_line(text) as
    if(
        contains(text, chr(10)) or contains(text, chr(13)) or contains(text, chr(9)),
        nullif(trim(regexp_replace(text, '\s*[\t\n\r]\s*', ' ', 'g')), ''),
        text
    );

-- The same for an id, where they are escaped, since a space could make it the same as another id.
create temp macro id_on_one_line(id) as
    if(
        contains(id, chr(10)) or contains(id, chr(13)) or contains(id, chr(9)),
        replace(replace(replace(id, chr(10), '%0A'), chr(13), '%0D'), chr(9), '%09'),
        id
    );

-- Escapes each character that a web address may not hold, such as a space or a letter outside ASCII.
create temp macro escaped_in_address(text) as
    array_to_string(
        [if(regexp_matches(sign, '[!#-;=?-Z_a-z~]'), sign, url_encode(sign)) for sign in string_split(text, '')],
        ''
    );

-- GTFS wants a web address whole, with its scheme, and with all after the host escaped. Null for any other text.
create temp macro gtfs_url(address) as
    regexp_extract(with_scheme(address), '^\w+://[^/?#\s]*')
        || escaped_in_address(regexp_replace(with_scheme(address), '^\w+://[^/?#\s]*', ''));

create temp macro gtfs_wheelchair(access) as
    case access
        when 'true' then 1
        when 'false' then 2
    end;

-- A pickup_type or drop_off_type: 0 needs no request, 2 is asked of the agency, and 3 of the driver.
create temp macro request_type(method) as
    case
        when method is null or method = 'noneRequired' then 0
        when method in ('phoneCall', 'sms', 'mobileApp') then 2
        else 3
    end;

-- The id that GTFS input gave a row, unless another row of the query would have the same. Else it is the NeTEx id.
create temp macro unique_own_id(own_id, netex_id) as
    if(own_id is not null and count(*) over (partition by coalesce(own_id, netex_id)) = 1, own_id, netex_id);

-- One row per operator, with its id in GTFS.
create temp view agency_ids as
select
    id,
    unique_own_id(gtfs ->> 'agency_id', id) as agency_id
from operators;
