-- What EPIP's writer shares with the count of what planners do not read.
-- Runs after: timetable/views.sql

-- A journey's public code as an integer: 892 for WF892, and 12 for R 12. Null unless it has exactly one run of digits.
-- An airline's code that has a digit is taken off first, so D83025 is 3025 if its operator is D8.
create or replace temp macro journey_number(public_code, operator_id) as
    try_cast(
        regexp_extract(
            if(
                public_code[:2] = local_part(operator_id) and regexp_matches(public_code, '^([A-Z]\d|\d[A-Z])'),
                public_code[3:],
                public_code
            ),
            '^\D*(\d+)\D*$',
            1
        ) as integer
    );
