-- One row per imported journey that cannot be in the timetable, with the first rule that it fails.
-- The imported_ tables have the input in one form for all formats. A call is a journey's visit to a stop, and
-- `source_sequence` is its number in the input. `fault` is a reason that the format's own SQL has already found, and
-- `place` is where the journey stands in the input, such as a file and a row.

with calls as (
    select
        journey_key,
        position,
        source_sequence,
        coalesce(arrival, departure) as arrives,
        coalesce(departure, arrival) as departs,
        lag(coalesce(departure, arrival), 1, 0) over whole as previous_departure,
        lag(source_sequence) over whole as previous_sequence
    from target.imported_calls
    window whole as (partition by journey_key order by position)
),

checked as (
    select
        journey_key,
        count(*) as call_count,
        min(source_sequence) filter (source_sequence = previous_sequence) as repeated_sequence,
        min(position) filter (arrives is null) as untimed_position,
        min(position) filter (previous_departure > arrives or arrives > departs) as backwards_position
    from calls
    group by all
),

with_unknown_stop as (
    select
        journey_key,
        min(coalesce(stop_id, '')) as unknown_stop
    from target.imported_calls
    anti join target.imported_stops on id = stop_id
    group by all
),

-- A verdict is a list of the reason, which stages/import/reasons.ts explains, and perhaps a detail.
judged as (
    select
        journey_key,
        id,
        place,
        case
            when fault is not null then [fault, detail]
            when (line_id in (select id from target.imported_lines)) is not true
                then ['unknown_line', coalesce('The line ' || line_id || ' is not defined', 'It names no line')]
            when repeated_sequence is not null
                then [
                    'repeated_stop_sequence',
                    concat('Two of its stop times have the stop_sequence ', repeated_sequence)
                ]
            when coalesce(call_count, 0) < 2 then ['fewer_than_two_stops']
            when unknown_stop is not null then ['unknown_stop', concat('The stop "', unknown_stop, '" is not defined')]
            when untimed_position is not null then ['missing_time', concat('Call ', untimed_position, ' has no time')]
            when backwards_position is not null
                then ['times_run_backwards', concat('The time goes back at call ', backwards_position)]
            when (calendar_id in (select calendar_id from target.imported_dates)) is not true then ['no_dates']
        end as verdict
    from target.imported_journeys
    left join checked using (journey_key)
    left join with_unknown_stop using (journey_key)
)

select
    journey_key,
    id,
    place,
    verdict[1] as reason,
    verdict[2] as detail
from judged
where verdict is not null
order by journey_key
