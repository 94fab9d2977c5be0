-- How to tell the ids of the national stop register, such as NSR:Quay:1173. Such an id means the same place in every
-- timetable. Every connection to the database has these macros. Their twin for code that never reaches SQL is in
-- formats/reference/national-register.ts, and a test holds the two together.

create macro national_codespace() as 'NSR';

-- It is null for a null id.
create macro is_national(id) as starts_with(id, national_codespace() || ':');
