-- One row per list of notices that a line, a call or a journey has, with their texts as one string.
-- `diff` makes this for each of its two timetables, so that it compares notices by their words and not by their ids.
-- A notice's mark follows its text, as in "Book ahead [B]".
-- Runs after: none

with lists as (
    select notice_ids from lines
    union
    select notice_ids from pattern_stops
    union
    select notice_ids from journeys
),

members as (
    select
        notice_ids,
        unnest(notice_ids) as id
    from lists
)

select
    notice_ids,
    string_agg(concat(text, ' [' || public_code || ']'), ' / ' order by text, public_code) as notices
from members
join notices using (id)
group by all
