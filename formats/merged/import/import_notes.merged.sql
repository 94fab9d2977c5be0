-- One row if the user's table of transfers names stops that the merged timetable does not have. That is no error, since
-- a stop may be out of service for a season.
-- given_transfers is that table, and given_stops has the stops that each name in it fits.

with named as (
    select
        line,
        place,
        unnest([from_stop, to_stop]) as name
    from source.given_transfers
    where is_forbidden
        or minimum_seconds is not null
)

select
    'unknown_stop_in_transfers' as kind,
    concat(
        'The table of transfers has ',
        counted(count(distinct line), 'row'),
        ' that cannot be used, since the timetable has no stop ',
        arg_min(concat('"', name, '" (', place, ')'), (line, name)),
        if(count(distinct name) > 1, concat(' or ', counted(count(distinct name) - 1, 'other')), ''),
        '.'
    ) as message
from named
anti join target.given_stops using (name)
having count(*) > 0
