-- One row per subject and date of samples.sql, with the flights that are expected of it and whether it has too few. Cancelled flights count.

with sampled as (
    select date, sample_date, airline, origin, coalesce((select product(level) from allowances where kind = 'shrunk' and first_date > sample_date and concerns(subject, kept)), 1) as weight
    from samples
    join kept on kept.publication = samples.publication and departs_at::date = sample_date
    join spans on spans.publication is null
    cross join terms
    -- Only the hours that the delivery still has ahead, and reaches.
    where departs_at + to_days(date - sample_date) > now and (arrives_at + to_days(date - sample_date) <= ends_at or date > last_date)
        and not is_excused({airline: airline, origin: origin, destination: destination, departs_at: date})
),

counts as (
    select date, sample_date, airline, origin, sum(weight) as flights from sampled group by all
    union all
    select departs_at::date, null, airline, origin, count(*) from offered, terms where departs_at > now and not is_excused(offered) group by all
),

days as (
    select date, basis, is_last, count(*) as samples from samples group by all
),

-- The median of the samples, among which one without the subject counts as none.
cells as (
    select
        date, airline, origin,
        list_median(list_resize(coalesce(list(flights) filter (sample_date is not null), []), any_value(samples), 0)) as usual,
        coalesce(sum(flights) filter (sample_date is null), 0) as flights
    from counts
    join days using (date)
    group by all
),

-- On a quiet day an airline is expected to keep as much as the others do, and an airport as much as its airlines do elsewhere.
scaled as (
    select
        *,
        usual * (sum(flights) over of_day - sum(flights) over of_airline) / nullif(sum(usual) over of_day - sum(usual) over of_airline, 0) as like_other_airlines,
        usual * (sum(flights) over of_airline - flights) / nullif(sum(usual) over of_airline - usual, 0) as like_other_airports
    from cells
    window of_day as (partition by date), of_airline as (partition by date, airline)
),

by_subject as (
    select
        type, subject, date, basis, is_last,
        sum(flights) as flights,
        case
            when basis = 'ordinary' or type = 'network' then sum(usual)
            else least(sum(usual), coalesce(sum(if(type = 'airline', like_other_airlines, like_other_airports)), 0))
        end as expected
    from (select *, unnest(subjects_of(airline, origin), recursive := true) from scaled)
    join days using (date)
    group by type, subject, date, basis, is_last
)

select
    type, subject, date, basis, expected, flights,
    case
        when type = 'network'
            then expected - flights > handful
                and flights < expected * case basis when 'ordinary' then 1 - 1.4 * max_network_loss when 'season' then 0.5 when 'holiday' then 0.15 else 0.02 end
        when basis = 'ordinary' then expected - flights > handful and flights < expected * (1 - max_loss)
        when basis = 'season' then expected - flights > handful and flights < expected * least(0.4, 1 - max_loss)
        -- Small airports and airlines may rest on a holiday, and on a closed day anyone may who flies again after it.
        else expected >= 3 and 20 * expected >= max(flights) over (partition by date)
            and if(basis = 'holiday', flights < expected * least(0.1, 1 - max_loss), flights = 0 and is_last)
    end as is_low
from by_subject, terms
