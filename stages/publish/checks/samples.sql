-- A date that has never been published whole has no earlier version to be compared with. This picks up to four similar
-- published dates that say what is usual for it, and gives one row per coming date and such sample.
-- `basis` says how well they compare: ordinary, season (summer, or samples of another season), holiday or closed.
-- whole_dates has the dates that were published whole. `levels` has the losses of flights that a person allowed, where
-- level 1 means that the flights are back. The row of `spans` without a publication is the new delivery's time span.
-- Runs after: stages/publish/checks/levels.sql

-- A lasting loss starts a new era, as a season does. The dates of one that is over say nothing of the usual.
with published as (
    select
        date,
        publication,
        season_of(date) as season,
        if(
            exists (
                from levels
                where level = 1
                    and date between first_date and last_date
            ),
            'holiday',
            day_kind(date)
        ) as kind,
        (
            select count(*)
            from levels
            where level < 1
                and first_date <= date
        ) as era
    from whole_dates
),

-- The dates to judge. They start no earlier than the day before the data, since blank_days.sql finds other empty dates.
-- On a closed day, when most airports are shut, a fault could take all that flies, and the data would seem to end the
-- day before. So a closed day after the last date is judged too, if the feed was asked for it.
reach as (
    select
        greatest(now::date, starts_at::date - 1) as first_date,
        last_date + (
            day_kind(last_date + 1) = 'closed' and asked_until > last_date + interval 45 hour
        )::integer as last_date
    from spans, terms
    where publication is null
),

new_dates as (
    select
        date,
        last_date,
        day_kind(date) as kind,
        season_of(date) as season,
        (
            select count(*)
            from levels
            where level < 1
                and first_date <= date
        ) as era
    from (
        select
            unnest(generate_series(first_date, last_date, interval 1 day))::date as date,
            last_date
        from reach
    )
    anti join published using (date)
),

candidates as (
    select
        new.date,
        last_date,
        new.kind,
        old.date as sample_date,
        publication,
        old.kind in ('holiday', 'closed')
            or (isodow(old.date) != isodow(new.date) and greatest(isodow(old.date), isodow(new.date)) > 5) as is_unlike,
        old.season != new.season as is_other_season,
        (
            is_unlike,
            isodow(old.date) != isodow(new.date),
            is_other_season,
            old.era != new.era,
            (old.kind = 'summer') != (new.kind = 'summer')
        ) as distance
    from new_dates as new, published as old
)

select
    date,
    date = last_date as is_last,
    case
        when kind = 'closed' then kind
        when is_unlike or kind = 'holiday' then 'holiday'
        when is_other_season or kind = 'summer' then 'season'
        else kind
    end as basis,
    sample_date,
    publication
from candidates
qualify distance = min(distance) over (partition by date)
    and row_number() over (partition by date order by distance, abs(date - sample_date), sample_date) <= 4
