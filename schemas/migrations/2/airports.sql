-- An airport gets the marks that the airports table of format 2 gives it. One that the table lacks is taken to be in Norway until it is loaded again.

alter table airports add column is_abroad boolean;
alter table airports add column is_covered boolean;
update airports set
    is_abroad = false,
    is_covered = iata in (
        'AES', 'ALF', 'ANX', 'BDU', 'BGO', 'BJF', 'BNN', 'BOO', 'BVG', 'EVE', 'FDE', 'FRO', 'HAA', 'HFT', 'HOV',
        'HVG', 'KKN', 'KRS', 'KSU', 'LKL', 'LKN', 'LYR', 'MEH', 'MJF', 'MOL', 'MQN', 'OSL', 'OSY', 'RET', 'RRS',
        'RVK', 'SDN', 'SKN', 'SOG', 'SOJ', 'SSJ', 'SVG', 'SVJ', 'TOS', 'TRD', 'VAW', 'VDS', 'VRY'
    );

create table extra_flights (
    file varchar, line integer, airline varchar, flight_number varchar, suffix varchar, origin varchar, departs time,
    destination varchar, arrives time, first_date date, last_date date, weekdays varchar[]
);
