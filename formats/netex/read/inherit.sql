-- Fills in, in the source tables, what a NeTEx object leaves for another to say. It runs after a delivery is read.
-- `row_id` numbers the journeys and patterns, whose ids may repeat. Times are in seconds.
-- Runs after: none

-- 1. A DatedServiceJourney that gives only another departure time becomes a journey of its own: a copy of the journey
-- that it names, with all its times shifted. This table has one row for each.
create or replace temp table moved as
with last_row_ids as (
    select max(row_id) as last_row_id
    from source.netex_patterns

    union all

    select max(row_id)
    from source.netex_journeys
)

select
    -- Patterns and journeys are numbered in one series, which the copies continue.
    (select max(last_row_id) from last_row_ids) + row_number() over (order by dated.rowid) as new_row_id,
    dated.rowid as dated_row,
    dated.id as dated_id,
    journey.row_id,
    dated.departure - coalesce(first.departure, first.arrival, journey.departure) as shift
from source.netex_dated_journeys as dated
join source.netex_journeys as journey on journey.id = journey_id
left join source.netex_passing_times as first
    on journey_row_id = row_id
    and position = 1
where dated.departure is not null
    and shift % 86400 != 0
    and dated.id is not null
    and not is_template
    and coalesce(dated.alteration, '') not in ('cancellation', 'replaced');

-- Copy the journey, its passing times, and its run and wait times.
insert into source.netex_journeys
select
    journey.* replace (
        new_row_id as row_id,
        dated_id as id,
        journey.id as parent_id,
        [] as day_type_ids,
        departure + shift as departure
    )
from source.netex_journeys as journey
join moved using (row_id);

insert into source.netex_passing_times
select
    times.* replace (
        new_row_id as journey_row_id,
        arrival + shift as arrival,
        departure + shift as departure
    )
from source.netex_passing_times as times
join moved on row_id = journey_row_id;

insert into source.netex_durations
select durations.* replace (new_row_id as journey_row_id)
from source.netex_durations as durations
join moved on row_id = journey_row_id;

-- On that day the original is replaced, and the copy runs.
insert into source.netex_dated_journeys by name
select
    file,
    journey_id,
    operating_day_id,
    'replaced' as alteration
from source.netex_dated_journeys
where rowid in (select dated_row from moved);

update source.netex_dated_journeys
set journey_id = id
where rowid in (select dated_row from moved);

-- 2. A DatedServiceJourney with times of its own takes what it does not say from the journey that it names.
-- The reader has stored it as a journey whose parent_id is that one.
with parents as (
    select distinct on (id) *
    from source.netex_journeys
    where id in (select parent_id from source.netex_journeys)
    order by id, version desc, row_id
)

update source.netex_journeys as own
set
    pattern_id = coalesce(own.pattern_id, parent.pattern_id),
    route_id = coalesce(own.route_id, parent.route_id),
    route_version = if(own.route_id is null, parent.route_version, own.route_version),
    line_id = coalesce(own.line_id, parent.line_id),
    line_version = if(own.line_id is null, parent.line_version, own.line_version),
    operator_id = coalesce(own.operator_id, parent.operator_id),
    public_code = coalesce(own.public_code, parent.public_code),
    name = coalesce(own.name, parent.name),
    mode = coalesce(own.mode, parent.mode),
    submode = if(own.mode is null, coalesce(own.submode, parent.submode), own.submode)
from parents as parent
where parent.id = own.parent_id;

-- 3. A Call takes what it does not say from the journey's pattern. A journey's second visit to a stop is matched with
-- the pattern's second visit to it. The reader has stored a journey's Calls as a pattern of their own (calls_row_id),
-- whose parent_id is the pattern that the journey names.
with visits as materialized (
    select
        stops.*,
        stops.rowid as stop_row,
        patterns.id as pattern_id,
        parent_id,
        count(*) filter (continues_visit is not true)
            over (partition by pattern_row_id, stop_point_id order by position) as visit
    from source.netex_pattern_stops as stops
    join source.netex_patterns as patterns on row_id = pattern_row_id
    where position is not null
        and (parent_id is not null or patterns.id in (select parent_id from source.netex_patterns))
)

update source.netex_pattern_stops as own
set
    can_board = coalesce(own.can_board, usual.can_board),
    can_alight = coalesce(own.can_alight, usual.can_alight),
    request_method = coalesce(own.request_method, usual.request_method),
    destination_id = coalesce(own.destination_id, usual.destination_id),
    link_id = coalesce(own.link_id, usual.link_id),
    notice_ids = coalesce(own.notice_ids, usual.notice_ids)
from visits as call
join visits as usual
    on usual.pattern_id = call.parent_id
    and usual.stop_point_id = call.stop_point_id
    and usual.visit = call.visit
where own.rowid = call.stop_row;

-- 4. A template need not name its frequency groups: a group may list the template instead.
with members as (
    select
        id as group_id,
        unnest(journey_ids) as journey_id
    from source.netex_headways
),

listing_groups as (
    select
        journey_id,
        list(group_id) as group_ids
    from members
    group by all
)

update source.netex_journeys
set headway_ids = list_sort(list_distinct(list_concat(headway_ids, group_ids)))
from listing_groups
where journey_id = id
    and is_template
