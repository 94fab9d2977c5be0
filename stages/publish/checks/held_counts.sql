-- A check before publishing: has the new delivery lost flights on dates that were published before?
-- One row per subject (an airline, an airport or the network) and such coming date. `expected` is the most flights that
-- it has had in any publication, `flights` is what it has now, and `is_low` says whether that is too few.
-- Losses are net of gains, and a flight that the feed has marked as cancelled is no loss.
-- `kept` has the legs of earlier publications, and `offered` those of the new delivery, whose publication is null here.
-- `terms` has the time and the limits. A leg is excused if another refusal already accounts for it.
-- Nullable: none
-- Runs after: stages/publish/checks/tables.sql

with coming as (
    select
        legs.*,
        departs_at::date as date
    from
        (
            from kept

            union all by name

            from offered
        ) as legs,
        terms
    where departs_at > now
        and not is_excused(legs)
),

-- The flights that are cancelled in the latest delivery that lists them.
cancellations as (
    select
        flight,
        origin,
        date
    from coming
    group by all
    having arg_max(is_cancelled, (publication is null, publication, not is_cancelled))
),

counts as (
    select
        publication,
        date,
        unnest(subjects_of(airline, origin), recursive := true),
        count(*) as flights
    from (
        from coming
        anti join cancellations using (flight, origin, date)
    ) as legs
    where not is_cancelled
        -- Once a person has allowed a loss, the publications before it no longer count for that subject.
        and not exists (
            from allowances
            where kind = 'shrunk'
                and allowances.publication > legs.publication
                and concerns(subject, legs)
        )
    group by publication, date, airline, origin
),

compared as (
    select
        type,
        subject,
        date,
        max(flights) filter (publication is not null) as expected,
        coalesce(max(flights) filter (publication is null), 0) as flights
    from (
        select
            publication,
            date,
            type,
            subject,
            sum(flights) as flights
        from counts
        group by all
    )
    group by all
    having expected is not null
),

limits as (
    select
        *,
        case
            when type = 'network' then max_network_loss
            -- So close to the day, airlines cancel flights and do not take them out. The limit is then stricter for a
            -- subject that has at least a twentieth of the day's flights.
            when date < now::date + 14 and 20 * expected >= max(expected) over (partition by date)
                then least(max_loss, 1.5 * max_network_loss)
            else max_loss
        end as share,
        sum(expected - flights) over of_subject
            > greatest(handful, max_loss * sum(expected) over of_subject) as is_low_in_all
    from compared, terms
    window of_subject as (partition by type, subject)
)

select
    type::enum('network', 'airline', 'airport') as type,
    subject,
    date,
    'published'::enum('published') as basis,
    expected,
    flights,
    (expected - flights > handful and (expected - flights) / expected >= share)
        or (is_low_in_all and flights < expected) as is_low
from limits
