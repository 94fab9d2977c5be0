-- One row per coming date and list of legs that it is compared with: the date as it first and last went out, and up to
-- four dates like it, which went out before it did.
-- Runs after: none

with listed_days as (
    select
        publication,
        departs_at::date as date,
        count(*) as legs,
        min(departs_at) as starts_at,
        max(arrives_at) as ends_at
    -- Tonight's delivery is given the number 0.
    from (
        from checks.kept

        union all by name

        select
            0 as publication,
            *
        from checks.offered
    )
    group by all
),

-- A few stray legs far ahead are no promise of data up to there.
spans as (
    select
        publication,
        min(starts_at) as starts_at,
        coalesce(max(date) filter (legs > handful), max(date)) as last_date,
        coalesce(max(ends_at) filter (legs > handful), max(ends_at)) as ends_at
    from listed_days, checks.terms
    group by all
),

-- On a closed day a fault could take the little that flies, and the data would seem to end on the day before.
tonight as (
    select
        greatest(now::date, starts_at::date - 1) as first_date,
        kind = 'closed' and asked_until > spans.last_date + interval 45 hour as ends_closed,
        spans.last_date + ends_closed::integer as last_date,
        if(ends_closed, asked_until, ends_at) as ends_at,
        asked_until
    from spans, checks.terms, checks.days
    where publication = 0
        and days.date = spans.last_date + 1
),

versions as (
    select
        publication,
        date,
        spans.ends_at,
        spans.starts_at < date + interval 11 hour
            and spans.ends_at > date + if(date < last_date, interval 16 hour, interval 21 hour) as is_whole,
        -- Once a person has allowed a difference, the versions from before it no longer count.
        publication < (select last_allowed from checks.terms) as is_overruled
    from listed_days
    join spans using (publication)
    where publication > 0
),

whole_dates as (
    select
        date,
        min(publication) as first_publication,
        arg_min(publication, (is_overruled is true, publication)) as publication
    from versions
    where is_whole
    group by date
),

samples as (
    select
        coming.date,
        old.publication,
        old.date as expected_date,
        coming.kind,
        old.kind in ('holiday', 'closed')
            or greatest(5, isodow(old.date)) != greatest(5, isodow(coming.date)) as is_unlike,
        isodow(old.date) != isodow(coming.date) as is_other_weekday,
        old.season != coming.season as is_other_season,
        (old.kind = 'summer') != (coming.kind = 'summer') as is_across_summer,
        (is_unlike, is_other_weekday, is_other_season, is_across_summer) as distance
    from checks.days as coming
    join tonight on coming.date between first_date and last_date
    left join whole_dates as own using (date)
    join (from whole_dates join checks.days using (date)) as old
        on old.date < coming.date
        and (old.first_publication < own.first_publication) is not false
    -- A holiday's few flights may all be in the hours that the feed has not been asked for.
    where coming.kind not in ('holiday', 'closed')
        or coming.date + interval 22 hour <= asked_until
    qualify distance = min(distance) over (partition by coming.date)
        and row_number() over (partition by coming.date order by distance, old.date desc) <= 4
),

compared as (
    select
        date,
        'published' as basis,
        'published' as day,
        publication,
        date as expected_date,
        true as is_alike,
        ends_at as tonight_until
    from versions
    left join whole_dates using (date, publication)
    qualify publication = max(publication) over (partition by date)
        or (whole_dates.date is not null and is_overruled is not true)

    union all by name

    select
        date,
        'usual' as basis,
        case
            when kind = 'closed' then kind
            when is_unlike or kind = 'holiday' then 'holiday'
            when is_across_summer or kind = 'summer' then 'summer'
            when is_other_season then 'new_season'
            when is_other_weekday then 'unsettled'
            else kind
        end as day,
        publication,
        expected_date,
        day in ('ordinary', 'unsettled') and not is_other_weekday as is_alike,
        (select ends_at from tonight) as expected_until
    from samples
),

listed as (
    from compared

    union all by name

    select
        date,
        'itself' as basis,
        kind as day,
        date as expected_date,
        false as is_alike
    from listed_days
    join checks.days using (date)
    anti join compared using (date)
    where publication = 0

    union all by name

    select
        date,
        'refused' as basis,
        date as expected_date,
        true as is_alike,
        (select ends_at from spans where publication is null) as tonight_until,
        (select ends_at from tonight) as expected_until
    from listed_days
    where publication is null
)

select
    row_number() over (order by date, basis, publication, expected_date) as comparison,
    *
from listed
where date >= (select now::date from checks.terms)
