-- The tables of the checks before publishing. They are made in memory, from the workspace's timetable and published/.
-- "Tonight" is the delivery that is being judged. All times are on the clocks of the timetable's zone.
-- Takes columns from: schemas/published.sql

-- One row: the moment of the check, and what it goes by.
create table checks.terms (
  now timestamp not null, -- Only the legs that leave after this count
  asked_until timestamp, -- The end of the time that the feed is asked for
  min_reach double, -- The share of that time which a delivery must reach
  last_allowed bigint, -- The last publication for which a person allowed a difference
  handful integer not null -- So few legs never make a difference
);

-- One row per kind of day: the share of a subject's expected legs that may not differ. Null means that any number may.
create table checks.limits (
  day varchar not null, -- published, ordinary, unsettled, new_season, summer, holiday or closed
  network double, -- Missing legs of the whole network. On a published date, changed legs count too.
  large double, -- The same of an airline or airport that has a twentieth of the day's legs
  small double, -- The same of any other airline or airport
  route double, -- The same of a route
  new double, -- New legs of any subject
  retimed double, -- Changed legs of any subject on one date. On a quiet day, only those moved by the same time.
  handful integer not null -- So few legs never make a difference
);

-- One row per date near those of the deliveries.
create table checks.days (
  date date not null, -- The date
  kind varchar not null, -- ordinary, unsettled, summer, holiday or closed
  season integer not null -- Numbers the airlines' seasons
);

-- One row per leg of tonight's delivery.
create table checks.offered (
  like published_legs
);

-- One row per leg of each delivery that has gone out, and of the last that was refused.
create table checks.kept (
  publication bigint, -- The second at which it went out, from 1970. Null for the refused one.
  like published_legs
);

-- One row per coming date and earlier list of legs that it is compared with.
create table checks.comparisons (
  comparison integer not null, -- Numbers the rows
  date date not null, -- Tonight's date
  basis varchar not null, -- published (as it went out), usual (a date like it), itself (with neither) or refused
  day varchar, -- The row of checks.limits that applies
  publication bigint, -- The delivery in checks.kept that has the expected legs
  expected_date date not null, -- Their date
  is_alike boolean not null, -- Whether the two should have as many legs, so that a surplus counts as new
  tonight_until timestamp, -- Tonight's legs that land later are beyond that delivery's end, and do not count
  expected_until timestamp -- The expected legs that would land later are beyond tonight's end, and do not count
);

-- One row per comparison and leg that is expected, or listed tonight.
create table checks.legs (
  comparison integer not null, -- As in checks.comparisons
  date date not null, -- Tonight's date, to which an expected leg of another date is moved
  basis varchar not null, -- As in checks.comparisons
  is_expected boolean not null, -- False for tonight's legs
  like published_legs,
  is_matched boolean, -- Whether tonight has an expected leg: at the same times, or within 30 minutes under its number
  shift integer, -- If it has moved, under its number or by whole hours: how many minutes later it leaves tonight
  is_repeat boolean not null, -- Whether its own side lists it a second time, under another number
  is_returning boolean not null, -- Against a published date: whether a kept delivery has it at this time, on any date
  is_new_route boolean not null -- Whether the airline has flown this route in no delivery that is kept
);

-- The wrong rows of the causes found so far. Their legs are left out when the other subjects are counted again.
create table checks.excused (
  subject varchar not null, -- As in checks.subjects
  date date not null, -- The network is left out only on this date, since it would otherwise hide everything else
  basis varchar not null -- Only a cause that differs from what was published explains such a difference in others
);

-- One row per subject, coming date and basis: how tonight's legs differ from those that are expected.
create table checks.subjects (
  type varchar not null, -- network, airline, origin, destination or route
  subject varchar not null, -- Such as network, DY, TOS or OSL-TOS
  date date not null, -- A date that has legs to come
  basis varchar not null, -- As in checks.comparisons
  day varchar, -- The row of checks.limits that applies
  expected integer not null, -- The legs that are expected
  legs integer not null, -- The legs that it has tonight, cancelled ones too
  missing integer not null, -- How many fewer it has than expected
  changed integer not null, -- How many of the rest are at other times or airports
  shifted integer not null, -- The most legs that have moved by one and the same time
  shift integer, -- That time, in minutes
  new integer not null, -- How many more it has, apart from new routes, or lists twice
  is_quiet boolean not null, -- Whether the day is neither published nor ordinary, so that its limits are wide
  max_missing double, -- The limit for missing legs, as a share of those expected
  max_retimed double, -- The limit for changed legs or, on a quiet day, for shifted ones
  max_new double, -- The limit for new legs
  handful integer -- So few legs never make a difference
);

-- The subjects that a leg counts for.
create macro checks.subjects_of(airline, origin, destination) as
  [
    {type: 'network', subject: 'network'},
    {type: 'airline', subject: airline},
    {type: 'origin', subject: origin},
    {type: 'destination', subject: destination},
    {type: 'route', subject: concat(origin, '-', destination)}
  ];

-- The rule: a subject differs too much if more than a handful of its legs do, and they reach its limit, either on one
-- date or summed from some date to the last. This gives the rows of checks.subjects that have a part in that.
-- Only the dates that `is_summed` picks are summed.
create macro checks.too_many(differing_legs, max_share, is_summed) as table
with judged as (
  select
    *,
    differing_legs as differing,
    if(is_summed, null, date) as apart,
    -- A millionth less, since a share such as 30% has no exact binary form.
    max_share * expected - 1e-6 as most
  from checks.subjects
  where max_share is not null
),

summed as (
  select
    *,
    sum(differing) over onward > handful and sum(differing) over onward >= sum(most) over onward as starts_too_many
  from judged
  window onward as (partition by type, subject, basis, apart order by date desc)
)

select * exclude (apart, most, starts_too_many)
from summed
where differing > 0
qualify differing > handful and differing >= most
  or bool_or(starts_too_many and differing >= most)
    over (partition by type, subject, basis, apart order by date);
