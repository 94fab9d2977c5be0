-- One row per mode and submode that a line or a journey has.
-- A journey has a mode only if that or its submode is not its line's.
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
