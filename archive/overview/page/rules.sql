-- One row per validation rule that any dump's delivery raised, the most serious first, with the last dump that did.
-- backfill.rules has one row per dump and rule. A rule `is_expected` if any delivery of flights raises it, and its
-- `fault` says in words what is wrong.
-- Nullable: none

select
    code,
    if(is_expected, 'expected', severity) as tone,
    min(fault) as fault,
    count(*) as dumps,
    sum(count) as findings,
    arg_max(dump, (date, dump)) as last_dump
from backfill.rules
join backfill.dumps using (dump)
group by code, tone
order by
    list_position(['critical', 'error', 'warning', 'info', 'expected'], tone),
    findings desc,
    code
