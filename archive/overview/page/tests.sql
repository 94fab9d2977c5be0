-- One row per test and dump that has a result of it, with the first row that it returned there.
-- The tests that failed come first, and then the user's. The rows of rutefly's own tests have a `message`.
-- Nullable: first_row, message

select
    test,
    dump,
    is_own,
    about,
    outcome,
    tests.rows,
    first_rows ->> 0 as first_row,
    first_rows -> 0 ->> 'message' as message
from backfill.tests
join backfill.dumps using (dump)
order by
    bool_or(outcome = 'failed') over (partition by test) desc,
    bool_or(is_own) over (partition by test) desc,
    test,
    date,
    dump
