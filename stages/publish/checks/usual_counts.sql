-- A check before publishing: do the dates that have not been published whole before have about the usual flights?
-- One row per subject (an airline, an airport or the network) and such date, with the flights that are expected of it
-- and whether it has too few. Cancelled flights count.
-- `samples` has up to four similar published dates for each, and the kind of day (`basis`). `kept` has the published
-- legs, and `offered` the new delivery's. `terms` has the time and the limits.
-- A leg is excused if another refusal already accounts for it. If a person has allowed a loss that began after a
-- sample's date, the sample's legs are weighted by the share of flights that is left (`level`).
-- Nullable: none
-- Runs after: stages/publish/checks/samples.sql

with sampled as (
    select
        date,
        sample_date,
        airline,
        origin,
        coalesce(
            (
                select product(level)
                from levels
                where first_date > sample_date
                    and concerns(subject, kept)
            ),
            1
        ) as weight
    from samples
    join kept
        on kept.publication = samples.publication
        and departs_at::date = sample_date
    join spans on spans.publication is null
    cross join terms
    -- Only the hours that the delivery still has ahead, and reaches.
    where departs_at + to_days(date - sample_date) > now
        and (arrives_at + to_days(date - sample_date) <= ends_at or date > last_date)
        and not is_excused({airline: airline, origin: origin, destination: destination, departs_at: date})
),

counts as (
    select
        date,
        sample_date,
        airline,
        origin,
        sum(weight) as flights
    from sampled
    group by all

    union all

    select
        departs_at::date,
        null,
        airline,
        origin,
        count(*)
    from offered, terms
    where departs_at > now
        and not is_excused(offered)
    group by all
),

days as (
    select
        date,
        basis,
        is_last,
        count(*) as samples
    from samples
    group by all
),

-- The median of the samples, among which one without the subject counts as none.
cells as (
    select
        date,
        airline,
        origin,
        list_median(
            list_resize(coalesce(list(flights) filter (sample_date is not null), []), any_value(samples), 0)
        ) as usual,
        coalesce(sum(flights) filter (sample_date is null), 0) as flights
    from counts
    join days using (date)
    group by all
),

with_airlines as (
    select
        *,
        usual
            * (sum(flights) over of_airline - flights)
            / nullif(sum(usual) over of_airline - usual, 0) as like_its_airline
    from cells
    window of_airline as (partition by date, airline)
),

totals as (
    select
        type,
        subject,
        date,
        sum(usual) as usual,
        sum(flights) as flights,
        sum(like_its_airline) filter (type = 'airport') as like_its_airlines
    from (
        select
            *,
            unnest(subjects_of(airline, origin), recursive := true)
        from with_airlines
    )
    group by all
),

-- On a quiet day an airline or airport is expected to keep as much as the others do.
-- On a closed day some airlines hardly fly, so an airport of those that do is expected to keep more.
by_subject as (
    select
        type,
        subject,
        date,
        basis,
        is_last,
        flights,
        usual,
        (max(flights) over of_day - flights) / nullif(max(usual) over of_day - usual, 0) as kept_by_others,
        if(
            basis = 'ordinary' or type = 'network',
            usual,
            greatest(usual * kept_by_others, if(basis = 'closed', like_its_airlines, 0), 0)
        ) as expected
    from totals
    join days using (date)
    window of_day as (partition by date)
),

-- The share of the day's legs that would be the subject's, if it had what is expected.
-- An airport has as many landings as take-offs.
sized as (
    select
        *,
        if(expected >= 3, legs / (legs + max(flights) over (partition by date)), 0) as share_of_day
    from (
        select
            *,
            if(type = 'airport', 2, 1) * expected as legs
        from by_subject
    )
)

select
    type::enum('network', 'airline', 'airport') as type,
    subject,
    date,
    basis::enum('ordinary', 'season', 'holiday', 'closed') as basis,
    expected,
    flights,
    case
        -- A holiday's few flights may all be in the hours that the window has not reached.
        when basis in ('holiday', 'closed') and asked_until < date + interval 22 hour then false
        when type = 'network'
            then expected - flights > handful
                and flights < expected * case basis
                    when 'ordinary' then 1 - 1.4 * max_network_loss
                    when 'season' then 0.5
                    when 'holiday' then 0.15
                    else 0.02
                end
        when basis = 'ordinary' then expected - flights > handful and flights < expected * (1 - max_loss)
        when basis = 'season'
            then expected - flights > handful and flights < least(usual, expected) * least(0.4, 1 - max_loss)
        -- Small airports and airlines may rest on a holiday, and on a closed day so may anyone
        -- who flies again after it.
        when basis = 'holiday' then share_of_day > 0.12 and flights < expected * least(0.1, 1 - max_loss)
        else share_of_day > 0.15 and flights = 0 and is_last
    end as is_low
from sized, terms
