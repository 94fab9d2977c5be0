-- One row per airline and sequence of airports: how chains map to patterns and lines.
create table target.flight_routes (
  primary key (pattern_id),
  airline varchar not null, -- The airline's code
  airports varchar[] not null, -- The stops of its chains
  first_end varchar not null, -- The end airport that comes first in the line
  second_end varchar not null, -- The other end
  pattern_id varchar not null references target.patterns (id), -- The pattern
  line_id varchar not null references target.lines (id) -- The line
);
