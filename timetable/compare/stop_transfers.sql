-- Describes the transfers of one of the two timetables that `diff` compares, so that they can be compared as text.
-- One row per quay or stop place that transfers start at, with those transfers in words, such as "to B minimum time 60
-- s". `terms` has what not every format can say of them, such as waits and priorities.
-- A quay is named by the `short_id` of a stop there, by which the two timetables' stops are matched.
-- More than four transfers are given as their number and a hash.
-- Runs after: timetable/compare/side.sql

with quays as (
    select
        quay_id as id,
        min(short_id) as name
    from stops
    join side_short_ids using (id)
    group by all
),

-- A line that GTFS has as several routes has its transfers once for each. split_lines gives such a route's whole line.
whole_line_transfers as (
    select distinct
        transfers.* exclude (id) replace (
            coalesce(feeder.whole_id, from_line_id) as from_line_id,
            coalesce(onward.whole_id, to_line_id) as to_line_id
        )
    from transfers
    left join split_lines as feeder on feeder.line_id = from_line_id
    left join split_lines as onward on onward.line_id = to_line_id
),

in_words as (
    select
        coalesce(from_quay_id, from_stop_place_id) as place_id,
        concat(
            'from ' || feeder.short_id || ' ',
            'to ',
            onward.short_id || ' at ',
            coalesce(quays.name, station.short_id)
        ) as ends,
        kind in ('recommended', 'minimum_time') as is_ordinary,
        concat_ws(
            ' ',
            ends,
            if(is_guaranteed and is_ordinary, 'guaranteed', replace(kind, '_', ' ')),
            minimum_seconds || ' s'
        ) as transfer,
        concat_ws(
            ' ',
            if(is_guaranteed and not is_ordinary, 'guaranteed', null),
            'waits ' || longest_wait || ' s',
            'priority ' || priority
        ) as own_terms,
        ends || ' ' || nullif(own_terms, '') as terms
    from whole_line_transfers
    left join quays on quays.id = to_quay_id
    left join side_short_ids as feeder on feeder.id = coalesce(from_journey_id, from_line_id)
    left join side_short_ids as onward on onward.id = coalesce(to_journey_id, to_line_id)
    left join side_short_ids as station on station.id = to_stop_place_id
),

by_place as (
    select
        place_id,
        count(*) as total,
        string_agg(transfer, '; ' order by transfer) as transfers,
        string_agg(terms, '; ' order by terms) as terms
    from in_words
    group by all
)

select
    place_id,
    if(total > 4, concat(total, ' (', md5(transfers)[1:6], ')'), transfers) as transfers,
    if(total > 4, md5(terms)[1:6], terms) as terms
from by_place
