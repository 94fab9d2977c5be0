-- One row per id and file in which that id stands for something else than in the first file that has it.
-- own-objects.ts makes repeated_objects, which has one row per id that is in several files, and file that has it:
-- its `old_id`, `file`, `content` and `rank`. Files that agree on the content get the same new id.
-- `rank` is a struct that puts the files in order, and its `mark` is what tells a file apart in the new id.

with ranked as (
    select
        old_id,
        file,
        min(rank) over (partition by old_id) as first_of_all,
        min(rank) over (partition by old_id, content) as first_of_alike
    from repeated_objects
)

select
    old_id,
    file as in_file,
    with_id_suffix(old_id, md5(first_of_alike.mark::varchar)) as new_id
from ranked
where first_of_alike != first_of_all
