-- One row per step of a series, whose listings are $listings, oldest first.
-- Runs after: archive/history/fold/tables.sql

delete from step_positions;

insert into step_positions
select
    unnest($listings::varchar[]),
    generate_subscripts($listings::varchar[], 1)
