-- One row, with what is needed to name the two files of a dump that is being added to the history.
-- The file of its facts is named by `dump`. The file of its legs is named by `listing`, which is a digest of
-- the dump's content.
-- Nullable: none
-- Runs after: archive/history/record/dump_record.sql

select
    dump,
    listing
from dump_record
