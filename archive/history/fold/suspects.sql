-- One row per subject that has lost enough since the position $earlier to be worth the checks, which cost more than the
-- rest of a fold. It counts losses without gains, against what is left, and at half the lowest limit,
-- so it finds all that the checks would.

with lost as (
    select
        date,
        airline,
        origin
    from olds
    anti join pairs using (old_id)
    where is_vouched_for
        and turn > 0
        and status = 'scheduled'

    union all

    select
        date,
        airline,
        origin
    from events
    where position > $earlier
        and change = 'withdrawn'
),

counts as (
    select
        date,
        unnest(subjects_of(airline, origin), recursive := true),
        sum(lost) as lost,
        sum(kept) as kept
    from (
        select
            date,
            airline,
            origin,
            count(*) as lost,
            0 as kept
        from lost
        group by all

        union all

        select
            date,
            airline,
            origin,
            0,
            count(*)
        from offer as leg, dump
        where status = 'scheduled'
            and is_vouched_for(leg, dump)
        group by all
    )
    group by date, airline, origin
)

select distinct subject
from
    (
        select
            subject,
            date,
            sum(lost) as lost,
            sum(kept) as kept
        from counts
        group by
            subject,
            rollup (date)
    ),
    terms
where lost > handful
    and 2 * lost >= if(date is null, max_loss, least(max_loss, max_network_loss)) * kept
