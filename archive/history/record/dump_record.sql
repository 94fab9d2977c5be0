-- One row: the record of the dump that is being added, with the columns of history_files.dumps.
-- The digests combine their rows by xor, so the order of the legs does not count.
-- The table `listing` has its legs, `facts` has what else is known of it, and `dump_window` has the first and last
-- departure of the time that it covers. The column `listing` is a digest of its content, which names its other files.
-- Runs after: archive/history/record/legs_digest.sql, archive/history/record/dump_window.sql

with legs as (
    select
        min(date) as first_listed,
        max(date) as last_listed,
        (
            select hex(bit_xor(md5_number(id)))
            from (select distinct journey_id as id from listing)
        ) as journeys_digest,
        hex(bit_xor(md5_number(concat_ws(' ', flight, origin, epoch_ms(departs_at), aircraft_type, seats))))
            as aircraft_digest
    from listing
)

select
    dump,
    dump_time,
    first_departure,
    last_departure,
    missing_airports,
    uncovered_airports,
    coalesce(unseen, []) as unseen,
    feed,
    is_synthetic,
    least(first_listed, first_departure::date) as first_date,
    -- The departure is in UTC, so its local date may be the next one.
    greatest(last_listed, last_departure::date + 1) as last_date,
    md5(to_json((
        legs_digest,
        journeys_digest,
        aircraft_digest,
        dump_time,
        first_departure,
        last_departure,
        missing_airports,
        uncovered_airports,
        unseen,
        feed
    )))[1:16] as listing,
    legs_digest,
    settings,
    replaces
from facts, dump_window, legs, legs_digest
