-- The tables of the checks that decide whether a delivery may be published.
-- A publication is a delivery that has gone out, and is known by the second that it did.
-- All times are on the clocks of the timetable's zone.
-- Runs after: none

-- One row per leg of the delivery that is being judged. published_legs is an empty table that gives the columns.
create table offered as from published_legs;

-- One row per leg of the last delivery that was refused.
create table last_refused as from offered;

-- One row per earlier publication and leg.
create table kept as
select
    0::bigint as publication,
    *
from offered;

-- What a person has let through. The subject is an airline, an airport or `network`, and `level` is the share of the
-- usual that was left of it.
create table allowances (
    publication bigint,
    kind varchar,
    subject varchar,
    first_date date,
    last_date date,
    level double
);

-- The subjects whose retiming was refused last time, and not allowed.
create table doubted (subject varchar);

-- The subjects that are already refused, whose flights must not count against the others too.
-- The network is excused by date.
create table excused (subject varchar, date date);

-- The moment of the check, the end of the window that was asked for, and the settings.
create table terms (
    now timestamp,
    asked_until timestamp,
    min_reach double,
    handful integer,
    max_loss double,
    max_network_loss double
);

create macro concerns(subject, leg) as subject in ('network', leg.airline, leg.origin, leg.destination);

create macro is_excused(leg) as
    list_has_any(
        [leg.airline, leg.origin, leg.destination, leg.departs_at::date::varchar],
        (select coalesce(list(coalesce(date::varchar, subject)), []) from excused)
    );

-- A leg counts for the network, its airline and the airport that it leaves.
create macro subjects_of(airline, origin) as
    [{type: 'network', subject: 'network'}, {type: 'airline', subject: airline}, {type: 'airport', subject: origin}];
