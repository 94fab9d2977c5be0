-- One row per leg of the dump being folded that is no version of a known leg.
-- `was_vouched_for` says that the dump before it would have listed the leg, had it been planned then.
-- Runs after: archive/history/fold/unsettled.sql

with previous as (
    select * exclude (dump) replace (
        first_departure::timestamp as first_departure,
        last_departure::timestamp as last_departure
    )
    from history_dumps
    where position = (select position - 1 from dump)
)

select
    new_legs.*,
    is_vouched_for(new_legs, previous) as was_vouched_for
from new_legs
anti join pairs using (new_id)
left join previous on true
