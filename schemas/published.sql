-- The columns of the Parquet files in a workspace's published/, in format 1.

-- One row per dated leg of a delivery. Each delivery that went out has a file, and so has the last that was refused.
create table published_legs (
  flight varchar, -- Airline and number
  airline varchar, -- The airline's code
  origin varchar, -- The airport of departure
  destination varchar, -- The airport of arrival
  departs_at timestamp, -- On the clocks of the timetable's zone
  arrives_at timestamp, -- The same
  is_cancelled boolean -- Whether the feed marked it as cancelled, so that it was not in the delivery
);
