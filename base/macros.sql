-- The formulas that several stages and formats share. Every connection to the database has them.
-- Some have twins in dates.ts, geography.ts and wording.ts, for rows that never reach SQL. Tests hold each pair alike.

-- The instant from which the passing times of a service date are counted: noon minus 12 hours.
-- That is midnight, except on the days when the clocks change.
create macro service_day_start(service_date, time_zone) as
    timezone(time_zone, service_date + interval 12 hour) - interval 12 hour;

-- The great-circle distance between two positions. The radius is the one that Entur's validator uses.
-- Rounding can take the root's argument just past 1 for opposite sides of the globe, and the last factor prevents that.
create macro metres_between(from_latitude, from_longitude, to_latitude, to_longitude) as
    2 * 6371010 * asin(
        sqrt(
            (
                sin(radians(to_latitude - from_latitude) / 2) ^ 2
                + cos(radians(from_latitude))
                * cos(radians(to_latitude))
                * sin(radians(to_longitude - from_longitude) / 2) ^ 2
            ) * (1 - 1e-15)
        )
    );

-- Whether a position only says that the real one is not known: it is in the sea around 0, 0, or it is at a pole.
create macro is_placeholder(latitude, longitude) as
    coalesce((abs(latitude) < 1 and abs(longitude) < 1) or abs(latitude) = 90, false);

-- An id with the suffix that tells it from another object's, such as 12-in-3fa9c1. `digest` is a hash, in hexadecimal,
-- of what sets the object apart.
create macro with_id_suffix(id, digest) as concat(id, '-in-', digest[1:6]);

create macro without_id_suffix(id) as regexp_replace(id, '-in-[0-9a-f]{6}$', '');

-- A web address with its scheme: www.example.org gets https, and HTTP is put in lower case. Null for any other text.
create macro with_scheme(address) as
    case
        when regexp_matches(address, '(?i)^https?://([^\s/?#@]*@)?[\pL\d_.-]+(:\d+)?([/?#]|$)')
            then lower(address[1:5]) || address[6:]
        when regexp_matches(address, '^(//)?([\pL\d-]+\.)+\pL{2,}(:\d+)?([/?#]|$)')
            then 'https://' || ltrim(address, '/')
    end;

-- For messages: "1 leg", "2,000 legs".
create macro counted(total, noun) as concat(format('{:,}', total::bigint), ' ', noun, if(total = 1, '', 's'));

-- For messages: "a, b, c and 4 more".
create macro listed(items, most) as
    concat(
        array_to_string(items[:most], ', '),
        if(len(items) > most, format(' and {:,} more', len(items) - most), '')
    );

-- The items of a list of `{place, item}`, in the order of their places. An aggregate with its own `order by` would do
-- the same, but takes many kilobytes for each group of more than a few rows, and cannot spill them.
create macro in_order(placed) as [each.item for each in list_sort(placed)];
