-- Fills two columns of history_dumps from the results of the fold, which works out what each dump changes.
-- `step` is the id of the file that has those changes. $steps has the ids in the order of the dumps.
-- `refused_for` is set if the dump lacks too many flights to be trusted, and says in words what it lacks.
-- Runs after: archive/history/history_dumps.sql

update history_dumps
set step = ($steps::varchar[])[position];

update history_dumps
set refused_for = loss
from history_files.verdicts
where verdicts.listing = history_dumps.listing
    and is_refused
