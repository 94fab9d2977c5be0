-- One row per loss of flights that a person has allowed to be published, and that lowered what is usual for its subject
-- (an airline, an airport or the network). `level` is the share of its former flights that the subject has now. It
-- starts as in `allowances`, and rises if later publications show that the flights have come back.
-- `kept` has the legs of earlier publications, and whole_dates names the publication to count each date in.
-- Runs after: stages/publish/checks/whole_dates.sql, stages/publish/checks/calendar.sql

with losses as (
    select
        *,
        row_number() over () as loss
    from allowances
    where kind = 'shrunk'
        and level < 1
),

counts as (
    select
        loss,
        date,
        date > last_date as is_later,
        count(*) filter (concerns(subject, kept)) as flights
    from losses, whole_dates
    join kept
        on kept.publication = whole_dates.publication
        and departs_at::date = date
    where date not between first_date and last_date
        and day_kind(date) in ('ordinary', 'summer')
    group by all
),

-- The latest date after the loss, against the most similar date before it. Monday to Friday are compared with each
-- other, but a Saturday or a Sunday only with its like.
recoveries as (
    select
        loss,
        arg_max(
            later.flights / earlier.flights,
            (later.date, isodow(later.date) = isodow(earlier.date), earlier.date)
        ) as recovered
    from (from counts where is_later) as later
    join (
        from counts
        where not is_later
            and flights > 0
    ) as earlier using (loss)
    where greatest(5, isodow(later.date)) = greatest(5, isodow(earlier.date))
    group by all
)

select
    subject,
    first_date,
    last_date,
    if(recovered > 0.9, 1, greatest(level, recovered)) as level
from losses
left join recoveries using (loss)
