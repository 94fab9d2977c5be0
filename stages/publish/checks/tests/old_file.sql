-- No file's timestamp is more than $seconds before the dump's, $time.
-- A borrowed file, which was taken from an earlier dump, is compared with the time when it was fetched instead.
-- An airport that the feed cannot be relied on to answer for (`not is_covered`) is left out.
-- The status feed stamps an airport's last change, which at a quiet one may be long ago.
-- There a file is old only if its rows end early too.
-- Nullable: airport

with ends as (
    select
        file,
        max(target.feed_instant(schedule_time)) as ends_at
    from source.status_rows
    group by all
)

select
    file,
    upper(dump_files.airport) as airport,
    strftime(target.feed_instant(feed_time), '%x %H:%M') as time
from source.dump_files
left join ends using (file)
left join source.borrowed_airports on borrowed_airports.airport = upper(dump_files.airport)
anti join source.airports
    on iata = upper(dump_files.airport)
    and not is_covered
where row_count > 0
    and epoch(coalesce(fetched_at, $time::timestamp) - target.feed_instant(feed_time)) > $seconds
    and coalesce(epoch((select max(ends_at) from ends) - ends.ends_at) > $seconds, true)
order by file
