-- One row per list of notices that something has on one side, with their texts.

select
    notice_ids,
    string_agg(text, ' / ' order by text) as notices
from (
    select
        notice_ids,
        unnest(notice_ids) as id
    from (
        select notice_ids
        from lines

        union

        select notice_ids
        from pattern_stops

        union

        select notice_ids
        from journeys
    )
)
join notices using (id)
group by all
