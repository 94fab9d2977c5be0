-- One row: what holds for the whole timetable. `has` tells a writer what it need not ask for.
-- Nullable: target.dataset

with span as (
    select
        min(date) as first_date,
        max(date) as last_date
    from day_type_dates
)

select
    dataset.* replace (strftime(published_at, '%Y-%m-%dT%H:%M:%SZ') as published_at),
    span.*,
    array(select distinct id[1:3] from lines order by all) as line_codespaces,
    {
        links: exists (from links),
        notices: exists (from notices),
        zones: exists (from zones),
        blocks: exists (from blocks),
        transfers: exists (from transfers),
        dated_journey_ids: exists (from dated_journey_ids),
        sequences: exists (from passing_times where source_sequence != position)
    } as has
from dataset, span
