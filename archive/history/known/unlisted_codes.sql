-- One row per code of an airport or airline that the legs have, and the airports and airlines tables lack.
-- The legs come from a history, which may have been recorded with other tables than those that are given now.
-- Nullable: none

with unlisted_airports as (
    select unnest([origin, destination]) as code
    from target.legs

    except

    select iata
    from source.airports
),

unlisted_airlines as (
    select airline as code
    from target.legs

    except

    select code
    from source.airlines
)

from unlisted_airports

union

from unlisted_airlines
order by code
