-- The first step of a comparison of the timetables in the stores `old` and `new`: the tables that the other steps fill.
-- $from and $to are the first and last date that the user asks for, and either may be null.
-- A `side` is 'old' or 'new'. A row `is_chosen` if it passes the user's filter, or is used by a journey that does.
-- Runs after: schemas/timetable.sql as old, schemas/timetable.sql as new

set variable first_chosen_date = $from::date;
set variable last_chosen_date = $to::date;

create macro is_chosen_date(day) as
    (day < getvariable('first_chosen_date') or day > getvariable('last_chosen_date')) is not true;

-- One row per side and field of a stop, line or organisation, or of the timetable as a whole.
-- The two sides' objects are matched by `short_id`. `is_known` is false where a side does not say what the value is.
create table memory.objects (
    side varchar,
    kind varchar,
    short_id varchar,
    id varchar,
    name varchar,
    field varchar,
    value varchar,
    is_known boolean,
    is_chosen boolean
);

-- One row per side and call of a pattern. `details` has a key for each field that is compared.
create table memory.calls (side varchar, pattern_id varchar, position integer, stop varchar, details json);

-- One row per side, calendar and date that it runs on.
create table memory.days (side varchar, calendar_key uhugeint, operating_date date);

-- One row per side, with the dates that it covers.
create table memory.spans (side varchar, first_date date, last_date date);

-- One row per side and journey. Two journeys with the same `content_key` differ in nothing but their dates.
-- A journey leaves `days_later` than its operating date, at the second `start` of that day.
-- `likenesses` has a hash for each way to tell that an old and a new journey are one, surest first.
create table memory.described_journeys (
    side varchar,
    id varchar,
    code varchar,
    line_id varchar,
    line_name varchar,
    operator varchar,
    operator_name varchar,
    pattern_id varchar,
    calendar_key uhugeint,
    days_later integer,
    start integer,
    details json,
    content_key uhugeint,
    likenesses ubigint[],
    is_chosen boolean
);

-- One row per old and new dated journey that are taken to be one journey that has changed.
create table memory.pairs (date date, old_journey bigint, new_journey bigint, round integer);
