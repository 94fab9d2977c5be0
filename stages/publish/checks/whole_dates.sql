-- One row per date that has gone out whole, with the publication in which it had the most flights since
-- anything was allowed on it.
-- Runs after: stages/publish/checks/spans.sql

select
    date,
    arg_max(publication, (flights, publication)) as publication
from (
    select
        publication,
        departs_at::date as date,
        count(*) as flights
    from kept
    group by all
) as days
join spans using (publication)
where starts_at < date + interval 11 hour
    and ends_at > date + interval 16 hour
    and (date < last_date or ends_at > date + interval 21 hour)
    and not exists (
        from allowances
        where kind = 'shrunk'
            and allowances.publication > days.publication
            and first_date <= date
    )
group by date
