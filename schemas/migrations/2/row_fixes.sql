alter table row_fixes rename turn to position;
