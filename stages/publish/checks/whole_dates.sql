-- One row per date that an earlier publication covered from morning to evening, so that its flights show what is usual.
-- It names the publication that had the most flights that day. Once a person has allowed a loss that starts on or
-- before the date, the publications before that one no longer count.
-- `kept` has the legs of each publication, and `spans` has the time that each covers.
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
