-- One row of `facts`, for the dump in the attached stores.
-- Its missing airports are those in $refused, and any other that lacks $least_rows rows or more.
-- Runs after: archive/history/record/facts_table.sql, archive/history/record/unseen.sql

insert into facts by name
select
    $dump::varchar as dump,
    $time::timestamp as dump_time,
    list_sort(list_distinct(
        $refused::varchar[] || array(select airport from target.airport_gaps where row_count >= $least_rows)
    )) as missing_airports,
    array(select iata from source.airports where not is_covered order by all) as uncovered_airports,
    $feed::varchar as feed,
    $is_synthetic::boolean as is_synthetic,
    $settings::varchar as settings,
    array(from unseen order by all) as unseen
