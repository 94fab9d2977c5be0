-- A step of `diff`, which compares two timetables: the old side and the new.
-- Makes memory.unpaired: one row per dated journey that has no exact equal on the other side.
-- It reads memory.described_journeys, where journeys with one `content_key` differ in nothing but their dates. A
-- journey leaves `days_later` than its operating date, and `is_chosen` if it passes the user's filter.
--
-- It does so without spreading every journey over its dates. Journeys that are equal but for their dates form a group,
-- and each is a `member` of it, known by its side and calendar. A group's `lineup` is a hash of its members.
-- For example, every unchanged weekday journey is in a group of one old and one new member with the weekday calendar.
-- All those groups have one lineup, so the dates are gone through once for all of them.
--
-- DuckDB cannot spill several windows and a large join at once, so each has a statement of its own.
-- Runs after: timetable/compare/journeys.sql

create table memory.numbered as
select
    row_number() over (order by side, line_id, id) as journey,
    rowid as described,
    side,
    content_key,
    calendar_key,
    days_later,
    is_chosen
from memory.described_journeys;

create or replace table memory.numbered as
select
    journey,
    described,
    side,
    content_key,
    md5_number(concat_ws(
        ' ',
        side,
        hex(calendar_key),
        days_later,
        is_chosen,
        row_number() over (partition by side, content_key, calendar_key, days_later, is_chosen order by journey)
    )) as member
from memory.numbered;

-- `example` is the first journey of the same group and side. A change to several equal journeys is told of that one.
create or replace table memory.numbered as
select
    journey,
    described,
    member,
    bit_xor(member) over same as lineup,
    if(
        side = 'old',
        min(journey) filter (side = 'old') over same,
        min(journey) filter (side = 'new') over same
    ) as example
from memory.numbered
window same as (partition by content_key);

create table memory.journeys as
select * exclude (described)
from memory.numbered
join memory.described_journeys on described_journeys.rowid = described;

drop table memory.numbered;
drop table memory.described_journeys;

-- One row per lineup, date and member that is left over when the two sides' members are matched one to one.
-- A date is covered if it lies between the other side's first and last date.
create table memory.surplus as
with members as (
    select
        lineup,
        member,
        side,
        calendar_key,
        days_later,
        is_chosen,
        count(*) as journeys
    from memory.journeys
    group by all
),

dated as (
    select
        lineup,
        member,
        members.side,
        journeys,
        operating_date + days_later as date,
        coalesce(operating_date between other.first_date and other.last_date, false) as is_covered,
        is_chosen and is_chosen_date(operating_date) as is_asked_for
    from members
    join memory.days using (side, calendar_key)
    join memory.spans as other on other.side != members.side
)

select *
from dated
qualify row_number() over (partition by lineup, date, side order by is_covered desc, member)
    > count(*) over (partition by lineup, date) - count(*) over (partition by lineup, date, side);

-- On a date that only one side reaches there is nothing to pair, and counting is enough.
create view memory.lone_dates as
select
    side,
    date
from memory.surplus
where not is_covered

except

select
    if(side = 'old', 'new', 'old'),
    date
from memory.surplus;

create table memory.unpaired as
select
    journey,
    surplus.side,
    date,
    is_covered,
    is_asked_for
from (
    from memory.surplus
    where is_covered
        or (side, date) not in (select (side, date) from memory.lone_dates)
) as surplus
join memory.journeys using (lineup, member);
