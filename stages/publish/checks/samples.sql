-- One row per coming date that has not gone out whole and each of up to four published dates that
-- say what is usual for it.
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

-- Empty dates further before the data are blank_days.sql's.
-- On a day when most airports are shut, a fault could take all that flies.
-- The window that was asked for then says that the day is in it.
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
