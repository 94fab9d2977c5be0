-- Fills the table `kept` of the checks before publishing, so that they can judge the dump being folded.
-- Publication 1 is what was known at the position $earlier, 2 is what is known now, and null is the dump itself.
-- In all three, only the legs that the dump vouches for count: those that it would list if they still flew.
-- The checks ask for dates and little else, so each leg leaves at noon.
-- Those checks compare a new delivery's legs with earlier publications. Here the dump plays the new delivery.
-- `offer` has its legs, `events` has the changes that earlier dumps made, and `known` has each leg's last event. A
-- position is a dump's place in time, and a `turn` below zero marks a row from before the time that its dump covers.
-- Runs after: archive/history/fold/offer.sql, stages/publish/checks/tables.sql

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
