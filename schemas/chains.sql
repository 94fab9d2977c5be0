-- One row: the setting that the chains were built with.
create table target.chain_settings (
  max_layover_seconds double not null -- A leg continues one that landed less than this long before
);

-- One row per leg that continues another.
create table target.leg_links (
  primary key (leg_id),
  leg_id integer not null references target.legs (leg_id), -- The onward leg
  previous_leg_id integer not null references target.legs (leg_id) -- The leg that it continues
);

-- One row per leg and reason why it starts or ends a chain, where a leg near it might have been joined to it.
-- The reasons are other_airport, other_suffix, overlap, long_layover, continued_by_other, not_linked and
-- lost_to_other_arrival.
create table target.chain_breaks (
  primary key (leg_id, reason),
  leg_id integer not null references target.legs (leg_id), -- A chain's first leg; for lost_to_other_arrival, its last
  other_leg_id integer not null references target.legs (leg_id), -- The leg that it is not joined to
  reason varchar not null -- Why they are not joined
);

-- One row per leg, with its place in its chain.
create table target.chain_legs (
  primary key (leg_id),
  chain_id integer not null, -- The id of the chain's first leg
  position integer not null, -- Counts from 1
  leg_id integer not null references target.legs (leg_id) -- The leg
);

-- One row per dated flight: legs joined end to end.
create table target.chains (
  primary key (chain_id),
  chain_id integer not null, -- The id of its first leg
  airline varchar not null, -- The airline's code
  flight_number varchar not null, -- Without airline and suffix
  suffix varchar not null, -- Empty if there is none
  departs_at timestamp not null, -- The first departure, in UTC
  stops varchar[] not null, -- Its airports, such as [BOO, RET, LKN]
  timing integer[] not null -- Each take-off and landing in seconds after the first, such as [0, 1500, 2400, 3900]
);
