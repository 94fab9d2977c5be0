-- One row per chain that calls at an airport with dates of validity.
create table target.chain_sites (
  primary key (chain_id),
  chain_id integer not null, -- The chain
  sites varchar[] not null -- Where each of its airports is on the date of the call, such as [TRD, BOO-9003]
);

-- One row per airline and sequence of sites: how chains map to patterns and lines.
create table target.flight_routes (
  primary key (pattern_id),
  airline varchar not null, -- The airline's code
  airports varchar[] not null, -- The stops of its chains
  first_end varchar not null, -- The end airport that comes first in the line
  second_end varchar not null, -- The other end
  pattern_id varchar not null references target.patterns (id), -- The pattern
  line_id varchar not null references target.lines (id), -- The line
  sites varchar[] -- The same as airports, but such as BOO-9003 for one that has moved
);
