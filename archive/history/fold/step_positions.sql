-- Numbers some dumps from 1, so that the view stored_events can put their stored changes in order.
-- $listings has the digest that identifies each dump, oldest first.
-- Runs after: archive/history/fold/tables.sql

delete from step_positions;

insert into step_positions
select
    unnest($listings::varchar[]),
    generate_subscripts($listings::varchar[], 1)
