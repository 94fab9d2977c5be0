alter table netex_passing_times rename turn to position;
