-- One row per subject, coming date and basis: how tonight's legs differ from those that are expected.
-- Against a date's published versions it has the worst figures, so that small losses add up. Against the dates that are
-- like it, it has the median, so that one odd date does not set what is usual.
-- Runs after: none

with by_route as (
    select
        comparison,
        unnest(checks.subjects_of(airline, origin, destination), recursive := true),
        shift,
        count(*) filter (is_expected) as expected,
        count(*) filter (not is_matched) as gone,
        count(*) filter (not is_expected) as legs,
        count(*) filter (not is_expected and not is_cancelled and not is_new_route) as flown,
        count(*) filter (not is_expected and not is_returning) as unfamiliar,
        count(*) filter (is_repeat and not is_expected) - count(*) filter (is_repeat and is_expected) as repeats
    from checks.legs
    anti join checks.excused
        on subject in ('network', airline, origin, destination, concat(origin, '-', destination))
        and (subject != 'network' or excused.date = legs.date)
        and (legs.basis != 'published' or excused.basis = 'published')
    group by comparison, airline, origin, destination, shift
),

by_shift as (
    select
        comparison,
        type,
        subject,
        shift,
        sum(columns(['expected', 'gone', 'legs', 'flown', 'unfamiliar', 'repeats']))
    from by_route
    group by all
),

by_comparison as (
    select
        comparison,
        type,
        subject,
        sum(columns(['expected', 'gone', 'legs', 'flown', 'unfamiliar', 'repeats'])),
        max({legs: gone, minutes: shift}) filter (shift is not null) as commonest_shift
    from by_shift
    group by all
),

-- A subject that one of a date's comparisons lacks has no legs in it.
figures as (
    select
        type,
        subject,
        date,
        basis,
        day,
        coalesce(expected, 0) as expected_legs,
        coalesce(legs, 0) as listed_legs,
        greatest(0, expected - legs) as missing,
        greatest(0, expected - legs, gone) as missing_or_changed,
        coalesce(commonest_shift, {legs: 0, minutes: null}) as shifted_legs,
        greatest(0, repeats, if(is_alike, least(flown - expected, unfamiliar), 0)) as new
    from (
        select distinct columns(['type', 'subject', 'date', 'basis'])
        from by_comparison
        join checks.comparisons using (comparison)
    )
    join checks.comparisons using (date, basis)
    left join by_comparison using (comparison, type, subject)
),

by_date as (
    select
        type,
        subject,
        date,
        basis,
        day,
        -- The lower median, or the highest, of each figure.
        list_sort(list(columns('.*(legs|missing|new).*')))[if(basis = 'usual', (count(*) + 1) // 2, -1)] as "\0"
    from figures
    group by type, subject, date, basis, day
)

select
    type,
    subject,
    date,
    basis,
    day,
    expected_legs as expected,
    listed_legs as legs,
    missing,
    missing_or_changed - missing as changed,
    shifted_legs.legs as shifted,
    shifted_legs.minutes as shift,
    by_date.new,
    coalesce(day not in ('published', 'ordinary'), false) as is_quiet,
    case
        when type = 'network' then network
        when type = 'route' then route
        when 20 * expected_legs >= max(expected_legs) over (partition by date, basis) then large
        else small
    end as max_missing,
    case
        when day = 'published' then least(max_missing, retimed)
        -- The share is of the legs that are left.
        when is_quiet then retimed * least(1, listed_legs / expected_legs)
        else retimed
    end as max_retimed,
    if(expected_legs > 0, limits.new, null) as max_new,
    handful
from by_date
left join checks.limits using (day)
