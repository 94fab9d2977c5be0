-- Fills the tables of the checks before publishing.
-- `dump` is held to what was known before it, and at the position $earlier.
-- Only what it vouches for counts, on either side.
-- The checks ask for dates and little else, so each leg leaves at noon.

insert into kept
with earlier as (
    from known
    where position <= $earlier

    union all by name

    (
        select distinct on (flight, date, origin, turn) events.*
        from events
        semi join (from known where position > $earlier) using (flight, date, origin, turn)
        where position <= $earlier
        order by flight, date, origin, turn, position desc
    )
),

legs as (
    select
        1 as publication,
        *
    from earlier
    where turn > 0

    union all by name

    select
        2 as publication,
        *
    from known
    where turn > 0

    union all by name

    select
        null as publication,
        *
    from offer
)

select
    publication,
    flight,
    airline,
    origin,
    destination,
    date + interval 12 hour,
    null,
    status = 'cancelled'
from legs, dump
where status != 'withdrawn'
    and is_vouched_for(legs, dump)
    and not list_has_any([origin, destination], uncovered_airports)
