-- One row: the settings for walks and changes, as the import was given them.
-- Nullable: none

select
    max_walk_metres as maxWalkMetres,
    {flight: flight_change_seconds, other: change_seconds} as changeTimes
from target.import_settings
