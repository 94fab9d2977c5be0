-- One row per leg of a loss that `dump` has made believed, which left before its window while the dumps were not
-- trusted. $standing has each subject of the loss, with the position of the first dump that had it.

with losses as (
    select
        key as subject,
        value::integer as since
    from json_each($standing::json)
),

doubted as (
    select
        subject,
        folded_dumps.* replace (
            first_departure::timestamp as first_departure,
            last_departure::timestamp as last_departure
        )
    from losses
    join folded_dumps
        on position >= since
        and position < (select position from dump)
)

select distinct on (flight, date, origin, turn)
    leg.* exclude (content) replace (
        'withdrawn' as change,
        'withdrawn' as status,
        leg.departs_at as old_departs_at,
        leg.arrives_at as old_arrives_at,
        dump.dump_time as dump_time,
        dump.position as position
    )
from
    (
        from known
        anti join (from events where position = (select position from dump)) using (flight, date, origin, turn)
    ) as leg,
    dump,
    doubted
where not is_listed
    and status = 'scheduled'
    and turn > 0
    and leg.departs_at < dump.first_departure
    and doubted.position >= leg.position
    and is_vouched_for(leg, doubted)
    and list_contains([each.subject for each in subjects_of(airline, origin)], subject)
