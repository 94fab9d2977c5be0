-- One row: the setting that the chains were built with.
create table target.chain_settings (
  max_layover_seconds double not null -- A leg continues one that landed less than this long before
);

-- One row per leg that continues another.
create table target.leg_links (
  leg_id integer not null, -- The onward leg
  previous_leg_id integer not null -- The leg that it continues
);

-- One row per leg, with its place in its chain.
create table target.chain_legs (
  chain_id integer not null, -- The id of the chain's first leg
  position integer not null, -- Counts from 1
  leg_id integer not null -- The leg
);

-- One row per dated flight: legs joined end to end.
create table target.chains (
  chain_id integer not null, -- The id of its first leg
  airline varchar not null, -- The airline's code
  flight_number varchar not null, -- Without airline and suffix
  suffix varchar not null, -- Empty if there is none
  departs_at timestamp not null, -- The first departure, in UTC
  stops varchar not null, -- Its airports, such as BOO-RET-LKN
  timing varchar not null -- Seconds after the first departure of each take-off and landing, such as 0-1500-2400-3900
);
