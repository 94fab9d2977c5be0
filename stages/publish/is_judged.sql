-- Whether the checks before publishing count a leg. Avinor's feed may be silent at any time about an airport that it
-- does not cover (`is_covered` in the airports table), so the flights of such an airport are published but never
-- judged.
-- Runs after: none

create macro is_judged(origin, destination) as
    not list_has_any([origin, destination], (select coalesce(list(iata), []) from source.airports where not is_covered))
