-- One row per leg that `dump` changes, or starts or stops listing. It withdraws none unless $withdraws.

with turns as (
    select
        flight,
        date,
        origin,
        greatest(0, max(turn)) as highest,
        least(0, min(turn)) as lowest
    from known
    semi join news using (flight, date, origin)
    group by all
),

listed as (
    select
        news.* exclude (content, is_stray, is_replaced, new_id),
        row_number() over (
            partition by news.flight, news.date, news.origin, is_stray, old_id is null
            order by is_replaced, new_id
        ) as rank,
        coalesce(turn, if(is_stray, coalesce(lowest, 0) - rank, coalesce(highest, 0) + rank)) as turn,
        true as is_listed,
        case
            when is_stray then null
            when news.status = 'cancelled' and olds.status is distinct from 'cancelled' then 'cancelled'
            when olds.status is null then 'added'
            when news.status != olds.status then 'reinstated'
            when news.destination != olds.destination then 'rerouted'
            when (news.departs_at, news.arrives_at) != (olds.departs_at, olds.arrives_at) then 'retimed'
        end as change,
        olds.departs_at as old_departs_at,
        olds.arrives_at as old_arrives_at
    from news
    left join pairs using (new_id)
    left join olds using (old_id)
    left join turns on (turns.flight, turns.date, turns.origin) = (news.flight, news.date, news.origin)
),

unlisted as (
    select
        flight,
        date,
        origin,
        turn,
        destination,
        departs_at,
        arrives_at,
        airline,
        suffix,
        journey_id,
        false as is_listed,
        if($withdraws and is_vouched_for and turn > 0 and olds.status != 'withdrawn', 'withdrawn', null) as change,
        if($withdraws and is_vouched_for and turn > 0, 'withdrawn', olds.status) as status,
        departs_at as old_departs_at,
        arrives_at as old_arrives_at
    from olds
    anti join pairs using (old_id)
    where olds.is_listed
        or ($withdraws and is_vouched_for and turn > 0 and olds.status != 'withdrawn')
)

select
    changed.*,
    dump_time,
    position
from
    (
        select * exclude (rank)
        from listed

        union all by name

        from unlisted
    ) as changed,
    dump
