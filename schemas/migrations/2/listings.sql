create table extra_legs (
    row_id integer, file varchar, line integer, departs_at timestamp, arrives_at timestamp,
    is_cancelled boolean, repeated_row_id integer, completed_row_ids integer[]
);
