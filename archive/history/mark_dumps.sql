-- Gives each dump what the fold made of it: the id of its step, and the loss for which it withdraws nothing, if any.
-- $steps has the ids in the order of the dumps.
-- Runs after: archive/history/history_dumps.sql

update history_dumps
set step = ($steps::varchar[])[position];

update history_dumps
set refused_for = loss
from history_files.verdicts
where verdicts.listing = history_dumps.listing
    and is_refused
