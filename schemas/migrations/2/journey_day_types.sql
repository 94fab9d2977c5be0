create or replace view journey_calendars as
select journey_id, bit_xor(md5_number(day_type_id)) as calendar_key from journey_day_types group by journey_id;
comment on view journey_calendars is 'One row per journey. Those with the same day types share a calendar, so its dates are worked out once.';
comment on column journey_calendars.journey_id is 'The journey';
comment on column journey_calendars.calendar_key is 'A hash of its day types';

create or replace view calendar_dates as
select distinct calendar_key, date
from (select calendar_key, min(journey_id) as journey_id from journey_calendars group by calendar_key)
join journey_day_types using (journey_id)
join day_type_dates using (day_type_id);
comment on view calendar_dates is 'One row per calendar and date that it runs on.';
comment on column calendar_dates.calendar_key is 'As in journey_calendars';
comment on column calendar_dates.date is 'An operating date';

create or replace view dated_journeys as
select journey_id, date from journey_calendars join calendar_dates using (calendar_key);
comment on view dated_journeys is 'One row per journey and date that it runs on.';
comment on column dated_journeys.journey_id is 'The journey';
comment on column dated_journeys.date is 'An operating date';
