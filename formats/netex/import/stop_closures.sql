-- One row per stop point, quay or stop place, and span of time in which it is deleted, inactive or not valid.
-- The spans that can bear on no call are left out, so most deliveries have no rows.
-- A validity is the set of conditions, such as ValidBetween, that one frame or object has.

with validities as materialized (
    select
        validity_id,
        min(
            if(
                condition_id in (select id from source.netex_conditions),
                not_understood,
                concat('its condition "', condition_id, '" is not defined')
            )
        ) as flaw,
        min(coalesce(first_date, '0001-01-01')) as starts_on,
        bool_and(is_available and not is_listed) and starts_on <= target.published_on() as has_started
    from target.validity_conditions
    where is_own
    group by all
),

-- A register dates each version of a stop from when it was edited, so a start is no limit if it has passed when the
-- delivery is published.
gaps as (
    select validity_gaps.*
    from target.validity_gaps
    join validities using (validity_id)
    where flaw is null
        and (has_started and ends_at::date <= starts_on) is not true
        and ends_at > (select min(date) from target.calendar_readings where is_meant)
        and last_valid_day < (select max(last_day) from target.delivery_ends())
),

-- Each copy of a stop point or place. A lower version of a place counts only for the dates that it names itself.
copies as materialized (
    select
        concat('stop point ', id) as object,
        concat(object, ' ', rowid) as key,
        validity_ids,
        is_withdrawn
    from source.netex_stop_points

    union all

    select
        concat('place ', id) as object,
        concat(object, ' ', rowid),
        validity_ids,
        is_withdrawn
    from source.places
    qualify version is not distinct from max(version) over (partition by id)
        or (validity_ids is not null and not arg_max(is_withdrawn, version) over (partition by id))
),

copy_validities as materialized (
    select
        object,
        key,
        unnest(validity_ids) as validity_id
    from copies
),

always_closed as (
    select
        object,
        key,
        concat('has a validity that is not understood: ', flaw) as why
    from copy_validities
    join validities using (validity_id)
    where flaw is not null

    union all

    select
        object,
        key,
        'is inactive or deleted'
    from copies
    where is_withdrawn
),

copy_closures as materialized (
    from copy_validities
    join gaps using (validity_id)

    union all by name

    select
        *,
        '0001-01-01'::timestamp as starts_at,
        '9999-12-31'::timestamp as ends_at,
        '0001-01-01'::date as last_valid_day
    from always_closed
),

changes as (
    select distinct
        object,
        unnest([starts_at, ends_at]) as starts_at
    from copy_closures
),

-- The spans in which no copy of an object opens or closes.
spans as (
    select
        *,
        lead(starts_at) over (partition by object order by starts_at) as ends_at
    from changes
),

closed_copies as (
    select
        spans.*,
        key,
        min(last_valid_day) as last_valid_day,
        min(why) as why
    from spans
    join copy_closures as closure
        on closure.object = spans.object
        and closure.starts_at <= spans.starts_at
        and closure.ends_at > spans.starts_at
    group by all
),

copy_counts as (
    select
        object,
        count(*) as copy_count
    from copies
    group by all
)

-- An object is closed when all its copies are.
select
    object,
    starts_at,
    ends_at,
    max(last_valid_day) as last_valid_day,
    min(why) as why
from closed_copies
join copy_counts using (object)
group by object, starts_at, ends_at, copy_count
having count(*) = copy_count
