-- One row per chain: the journey and date that it is published as.
create table target.chain_journeys (
  primary key (chain_id),
  chain_id integer not null, -- The chain
  journey_id varchar not null references target.journeys (id), -- Its journey
  date date not null, -- Its operating date
  start integer not null -- Its first departure, as in passing_times
);
