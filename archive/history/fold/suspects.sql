-- One row per airline, airport or network that may have lost too many flights since the position $earlier.
-- The checks before publishing cost more than the rest of a fold, so they run only if this query finds something.
-- It ignores gains and uses half the lowest limit, so it finds all that the checks would.
-- A position is a dump's place in time. The lost legs are those that the dump in hand would withdraw, and those that
-- the dumps after $earlier withdrew. `offer` has the dump's own legs, and `terms` has the limits.
-- Only legs that the dump vouches for count against it: those that it would list if they still flew.
-- Nullable: none
-- Runs after: archive/history/fold/unsettled.sql, stages/publish/checks/tables.sql

with lost as (
    select
        date,
        airline,
        origin
    -- The known legs that match none in the dump. A turn below zero marks a row from before its dump's time span.
    from old_legs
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

by_airline_and_origin as (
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
        0 as lost,
        count(*) as kept
    from offer as leg, dump
    where status = 'scheduled'
        and is_vouched_for(leg, dump)
    group by all
),

counts as (
    select
        date,
        -- A leg counts for three subjects: the network, its airline and its origin.
        unnest(subjects_of(airline, origin), recursive := true),
        sum(lost) as lost,
        sum(kept) as kept
    from by_airline_and_origin
    group by date, airline, origin
),

-- A subject has a row for each date, and one with a null date for all its dates together.
by_subject as (
    select
        subject,
        date,
        sum(lost) as lost,
        sum(kept) as kept
    from counts
    group by
        subject,
        rollup (date)
)

select distinct subject
from by_subject, terms
where lost > handful
    and 2 * lost >= if(date is null, max_loss, least(max_loss, max_network_loss)) * kept
