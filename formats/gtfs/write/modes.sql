-- One row per mode and submode that a line or a journey has.
-- Nullable: submode

select
    mode,
    submode
from lines

union

select
    mode,
    submode
from journeys
where mode is not null
