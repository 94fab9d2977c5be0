-- One row per mode and submode, with the mode that NeTEx output gives it. $modes has these rows as JSON.
-- `is_known` is false if that output has the mode `unknown` and no submode.
-- Runs after: none

select unnest(
    $modes::json::struct(mode varchar, submode varchar, written_mode varchar, is_known boolean)[],
    recursive := true
)
