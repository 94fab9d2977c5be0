-- The working tables of a comparison of the timetables in the stores `old` and `new`.

-- Two things are the same if the last parts of their ids are, so a codespace plays no part, unless a side needs it to tell two apart.
create table memory.short_ids as
with ids as (
    select 'old' as side, id from (select id from old.stops union all select id from old.lines union all select id from old.operators union all select id from old.authorities)
    union all
    select 'new', id from (select id from new.stops union all select id from new.lines union all select id from new.operators union all select id from new.authorities)
),

counted as (
    select id, split_part(id, ':', 2) as type, split_part(id, ':', -1) as part, count(*) over (partition by side, type, part) as uses from ids
)

select distinct id, if(max(uses) over (partition by type, part) > 1, id, part) as short_id from counted;

create table memory.objects (side varchar, kind varchar, short_id varchar, id varchar, name varchar, field varchar, value varchar, is_known boolean, is_chosen boolean);
create table memory.calls (side varchar, pattern_id varchar, position integer, stop varchar, details json);
create table memory.days (side varchar, calendar_key uhugeint, operating_date date);
create table memory.spans (side varchar, first_date date, last_date date);

create table memory.described_journeys (
    side varchar, id varchar, code varchar, line_id varchar, line_name varchar, operator varchar, operator_name varchar, pattern_id varchar,
    calendar_key uhugeint, days_later integer, start integer, details json, content_key uhugeint, likenesses ubigint[], is_chosen boolean
);

create table memory.pairs (date date, old_journey bigint, new_journey bigint, round integer);
