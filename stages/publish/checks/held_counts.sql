-- One row per subject and coming date that has gone out, with the most flights that it has had and the least that it
-- may have now. Losses are net of gains, and a flight that the feed has marked as cancelled is no loss.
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
            -- So close to the day, airlines cancel flights and do not take them out.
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
