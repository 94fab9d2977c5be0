-- One row: what the files of the dump that is being added are named by.
-- Nullable: none
-- Runs after: archive/history/record/dump_record.sql

select
    dump,
    dump_time::date as date,
    listing
from dump_record
