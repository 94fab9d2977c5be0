-- No line has more than 100 flights on one day.

-- A test returns the rows that are wrong. To see this one fail, change 100 to 1.
-- A failed test stops the run. With "warning" in place of "error" below, it is only reported.
-- severity: error
select
    line,
    date,
    journeys
from own.daily_journeys
where mode = 'air' and journeys > 100
