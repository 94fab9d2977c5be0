-- Fills the one row of `facts`: what the history records of the dump in the attached stores, apart from its legs.
-- Its missing airports are those in $refused, which the checks before publishing found missing or too old, and any
-- other that lacks $least_rows rows or more. target.airport_gaps counts those from the other airports' flights.
-- An airport without a file is missing too, if any flight goes there. In the status feed such a flight is no leg, but
-- only a row without its partner.
-- An uncovered airport is one that the feed may be silent about at any time.
-- `unseen` lists the airports and ends of legs whose absence from this dump does not mean that they are gone.
-- Runs after: archive/history/record/facts_table.sql, archive/history/record/unseen.sql

insert into facts by name
select
    $dump::varchar as dump,
    $time::timestamp as dump_time,
    list_sort(list_distinct(
        $refused::varchar[]
            || array(
                select airport
                from target.airport_gaps
                where row_count >= $least_rows
                    or airport in (from unseen)
            )
    )) as missing_airports,
    array(select iata from source.airports where not is_covered order by all) as uncovered_airports,
    $feed::varchar as feed,
    $is_synthetic::boolean as is_synthetic,
    $settings::varchar as settings,
    $replaces::varchar as replaces,
    array(from unseen order by all) as unseen
