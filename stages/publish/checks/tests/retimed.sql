-- No subject has too many of its legs at other times or airports than expected.
-- Nullable: shift, checks.subjects

from checks.too_many(
    case
        when is_quiet then shifted
        -- The missing legs add to the changed ones, unless they are so many that the test shrunk has them.
        when day = 'published' and missing < max_missing * expected - 1e-6 then changed + missing
        else changed
    end,
    max_retimed,
    -- From one week to the next, a small route's only flight may well get a new time.
    day = 'published'
)
order by subject, date, basis, type
