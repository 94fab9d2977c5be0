-- One row per pattern, with how often it runs, and its path as longitudes and latitudes. The path follows the links
-- that are drawn, and else goes from stop to stop. A pattern with fewer than two known places has no path.
-- A pattern is a sequence of stops on a line. A link is the way from one stop to the next, and is drawn if it has
-- points. Journeys with one `calendar_key` have the same dates.
-- Runs after: none

with hops as (
    select
        pattern_id,
        position,
        coalesce(points, if(latitude is null, [], [[latitude, longitude]])) as points,
        links.points is not null as is_drawn,
        lag(links.points is not null) over along as follows_drawn_link
    from pattern_stops
    join stops on stops.id = stop_id
    left join links on links.id = link_id
    window along as (partition by pattern_id order by position)
),

-- A drawn link ends at the next stop, so that stop adds no point of its own.
paths as (
    select
        pattern_id,
        flatten(in_order(list({place: position, item: points}))) as points
    from hops
    where is_drawn
        or follows_drawn_link is not true
    group by all
),

runs as (
    select
        pattern_id,
        count(*) as journeys,
        sum(days)::bigint as dated_journeys
    from journeys
    join journey_calendars on journey_id = id
    join (
        select
            calendar_key,
            count(*) as days
        from calendar_dates
        group by all
    ) using (calendar_key)
    group by all
)

select
    patterns.id,
    patterns.name,
    direction,
    line_id,
    lines.name as line_name,
    lines.public_code,
    mode,
    colour,
    operators.name as operator,
    journeys,
    dated_journeys,
    -- A point that repeats the one before is dropped, unless it is the last.
    if(
        len(points) < 2,
        null,
        [
            [point[2], point[1]]
            for point, place in points
            if place = 1 or place = len(points) or point != points[place - 1]
        ]
    ) as path
from patterns
join paths on paths.pattern_id = patterns.id
join runs on runs.pattern_id = patterns.id
join lines on lines.id = line_id
join operators on operators.id = operator_id
order by patterns.id
