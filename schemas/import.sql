-- The tables of the import stage. Each format's own SQL fills the imported_ tables, which have the input's own ids.
-- The SQL in stages/import/ derives the other tables here, and then the timetable, from those.
--
-- A `like` line gives an imported_ table all the columns of a timetable table, so a new one needs no edit here.
-- "Not in" lines are as in schemas/timetable.sql, and are for the columns that only this file has.
-- Takes columns from: schemas/timetable.sql

-- One row: the settings that the timetable was imported with.
create table target.import_settings (
  codespace varchar, -- The setting codespace
  time_zone varchar, -- The setting timeZone
  authority_url varchar, -- The setting authorityUrl
  input varchar, -- Its name, if it is one input of a merge
  drops_duplicates boolean, -- For a merge, whether the setting duplicateJourneys is drop
  max_walk_metres integer, -- For a merge, the setting maxWalk
  change_seconds integer, -- For a merge, the setting changeTime
  flight_change_seconds integer, -- For a merge, the setting flightChangeTime
  default_walk_metres integer, -- The default of maxWalk
  longest_walk_metres integer -- The most that maxWalk can be
);

-- One row: what the input says of itself.
create table target.imported_dataset (
  codespace_hint varchar, -- Text whose first three letters can serve as the codespace
  time_zones varchar[], -- All the time zones that it names
  has_own_stops boolean, -- Whether its stops travel with it; null to let their positions decide
  like target.dataset except (codespace, is_flights)
);

-- One row per organisation of the input.
create table target.imported_organisations (
  primary key (id),
  id varchar, -- Its id in the input
  like target.authorities,
  like target.operators
);

-- One row per line of the input.
create table target.imported_lines (
  primary key (id),
  id varchar, -- Its id in the input
  source_id varchar, -- The id that real-time data refers to, if that is not id
  place varchar, -- Where it stands in the input, such as a file and a row
  authority_id varchar, -- Its authority
  network_name varchar, -- The name of its network
  like target.lines
  -- Not in GTFS: network_name
);

-- One row per stop of the input.
create table target.imported_stops (
  primary key (id),
  id varchar, -- Its id in the input
  source_id varchar, -- The id that real-time data refers to, if that is not id
  input varchar, -- In a merge, the input that it is from
  like target.stops
  -- Not in GTFS: input
  -- Not in NeTEx: input
);

-- One row per journey of the input.
create table target.imported_journeys (
  primary key (journey_key),
  journey_key bigint, -- Ties it to its calls
  series_key bigint, -- For a run of frequencies or of a template, the key by which a transfer names all those runs
  id varchar, -- Its id in the input
  source_id varchar, -- The id that real-time data refers to, if that is not id
  place varchar, -- Where it stands in the input, such as a file and a row
  line_id varchar, -- Its line
  pattern_name varchar, -- The name of its pattern
  direction varchar, -- outbound or inbound
  calendar_id varchar, -- Ties it to its dates
  time_zone varchar, -- The zone of its dates and times
  path_id varchar, -- Ties it to its links
  block_code varchar, -- The code of its block
  fault varchar, -- The reason to leave it out, if its format's reader has found one
  detail varchar, -- What exactly is at fault, and where
  mode varchar, -- Its own mode, if it names one
  submode varchar, -- Its own submode, if it names one
  operator_id varchar, -- Its own operator, if it names one
  like target.journeys except (pattern_id)
  -- Not in GTFS: pattern_name
  -- Not in a merge: series_key
);

-- One row per call of an imported journey.
create table target.imported_calls (
  journey_key bigint, -- Its journey
  sign varchar[], -- The destination and its vias, where they are given; empty to show the last stop again
  arrival integer, -- Seconds after noon minus 12 hours, in its journey's time zone
  departure integer, -- The same
  like target.pattern_stops except (pattern_id, destination_id, link_id),
  like target.passing_times except (journey_id)
);

-- One row per date of a calendar of the input.
create table target.imported_dates (
  primary key (calendar_id, date),
  calendar_id varchar, -- The calendar
  date date -- A date that it runs on
);

-- One row per column of the source and id in it that names no object.
create table target.unknown_references (
  referrer varchar, -- The column, such as netex_journeys.day_type_ids or trips.route_id
  referent varchar, -- The source table that lacks the id
  id varchar, -- The id
  total integer, -- How many times the column has it
  place varchar, -- The first file or row that has it
  is_change boolean, -- Whether those rows would add to or change the object, as an exclusion does a day type
  defined_as varchar, -- If the input has the id on an element that is not read, the name of that element
  similar_ids varchar[] -- The ids that it may have been meant for
);

-- One row per imported journey that is not in the timetable.
create table target.left_out_journeys (
  primary key (journey_key),
  journey_key bigint, -- The journey
  id varchar, -- Its id in the input
  reason varchar, -- The first rule that it fails
  detail varchar, -- What exactly is at fault
  place varchar -- Where it stands in the input
);

-- One row per journey of the timetable, with the imported journey that it comes from and its new ids.
-- One from another time zone may give several, if the difference between the zones varies over its dates.
create table target.kept_journeys (
  primary key (id),
  journey_key bigint, -- The journey
  id varchar, -- Its NeTEx id
  line_id varchar, -- Its line
  pattern_id varchar, -- Its pattern
  day_type_id varchar, -- Its day type
  calendar_id varchar, -- Its dates in imported_dates
  shift integer -- The seconds by which its times move into the timetable's zone
);

-- One row: the time zone of the timetable, as stages/import/time-zone.ts chooses it.
create table target.import_zone (
  time_zone varchar, -- Empty if none is known
  replaces_own boolean, -- Whether the input's times are read in it, whatever zone the input names
  is_by_position boolean -- Whether it was worked out from where the stops lie
);

-- One row per station of the input.
create table target.imported_stop_places (
  primary key (id),
  id varchar, -- Its id in the input
  like target.stop_places
);

-- One row per tariff zone of the input.
create table target.imported_zones (
  primary key (id),
  id varchar, -- Its id in the input
  like target.zones
);

-- One row per notice of the input.
create table target.imported_notices (
  primary key (id),
  id varchar, -- Its id in the input
  like target.notices
);

-- One row per drawing of the way between two stops.
create table target.imported_links (
  primary key (id),
  id varchar, -- Ties it to its paths
  like target.links except (from_stop_id, to_stop_id)
);

-- One row per hop that is drawn, of a path that some journeys follow. A hop goes from one call to the next.
create table target.imported_paths (
  primary key (path_id, position),
  path_id varchar, -- The path
  position integer, -- The call that the hop starts at
  link_id varchar -- Its drawing in imported_links
);

-- One row per journey and date that has an id of its own in the input.
create table target.imported_dated_ids (
  primary key (journey_key, date),
  journey_key bigint, -- The journey
  id varchar, -- Its id in the input
  like target.dated_journey_ids except (journey_id)
);

-- One row per rule for changing in the input.
create table target.imported_transfers (
  position bigint, -- Its place among them
  first_copy bigint, -- The position of its first copy, since it has one for each set of quays that its journeys use
  from_stop_id varchar, -- The stop where one gets off
  from_journey_key bigint, -- The journey that one gets off
  to_stop_id varchar, -- The stop where one gets on
  to_journey_key bigint, -- The journey that one gets on
  like target.transfers except (id, from_quay_id, from_journey_id, to_quay_id, to_journey_id)
  -- Not in GTFS: first_copy
  -- Not in a merge: first_copy
);

-- One row per date of a calendar in another time zone, for each day that its journeys may then belong to.
create table target.shifted_dates (
  calendar_id varchar, -- The calendar
  time_zone varchar, -- Its zone
  own_date date, -- The date there
  same_day_shift integer, -- The seconds by which its times move, if they keep that date
  days_back integer, -- How many days earlier a journey belongs, so that no time is before the start of its day
  shift integer, -- The seconds by which they then move
  shifted_id varchar -- The calendar of the dates that move alike
);

-- One row per id of the input that another id of its type could become in the Nordic form.
create table target.taken_ids (
  object_type varchar, -- Such as Line
  id varchar -- As the input has it
);

-- One row per imported stop, with the ids and the place that it has in the timetable.
create table target.stop_quays (
  primary key (id),
  id varchar, -- Its id in the input
  stop_id varchar, -- Its ScheduledStopPoint
  quay_id varchar, -- Its quay
  stop_place_id varchar, -- Its stop place
  is_given boolean, -- Whether the quay is from the table that the setting quays names
  name varchar, -- Its name
  stop_place_name varchar, -- That of its stop place
  latitude double, -- Degrees north
  longitude double -- Degrees east
);

-- One row per stop that is at no quay of the stop register, with the quay that suits it.
-- It can be saved as the table for the setting quays.
create table target.proposed_quays (
  stop_id varchar, -- Its id in the input
  quay_id varchar, -- The quay; null if none or several suit
  stop_name varchar, -- Its name
  quay_name varchar, -- The name of the best quay nearby
  metres integer, -- How far that is
  remark varchar, -- Why no quay is proposed
  input varchar -- In a merge, the input that it is from
);

-- One row per place where an end of an imported transfer may be.
create table target.possible_ends (
  position bigint, -- The transfer
  side varchar, -- from or to
  quay_id varchar, -- The quay
  stop_place_id varchar, -- Or the stop place
  line_id varchar, -- The line
  journey_id varchar, -- Or the journey
  call_position integer, -- That journey's call
  is_run boolean, -- Whether the journey is one of a series of runs, each of which has a row
  needs_meeting boolean -- Whether it names no stop, and so is only where it meets the other end
);

-- One row per end of an imported transfer that is in the timetable.
create table target.transfer_ends (
  like target.possible_ends except (needs_meeting),
  meeting varchar -- For a transfer that names no stop, the two places that belong together
);

-- One row per pair of journeys that a transfer between two journeys holds for, if either is a series of runs.
create table target.run_changes (
  position bigint, -- The transfer
  from_journey_id varchar, -- The journey that one gets off
  to_journey_id varchar -- The journey that one gets on
);

-- One row per kind of thing that was read, and is not in the timetable.
create table target.import_losses (
  what varchar, -- The kind
  total integer -- How many there are
);

-- One row per thing that the summary tells of how the input was read.
create table target.import_notes (
  kind varchar, -- Its name
  message varchar -- What it says
);

-- One row per source row that a fix changed, deleted or added.
create table target.source_fixes (
  position integer, -- The fix's place among the fixes, from 1
  fix varchar, -- The name of its file
  table_name varchar, -- The source table
  fields json, -- The row, as it was or else as it is
  change varchar -- What the fix did
);

-- An id of the input in the Nordic form: "12" becomes ABC:Line:12. An id that has that form already is kept.
-- One with characters that the form forbids is respelt, and gets a hash so that it stays distinct.
create macro target.nordic_id(codespace, type, id) as
    case
        when regexp_full_match(id, concat('[A-Z]{3}:', type, ':[\w-]+')) then id
        when regexp_full_match(id, '[\w-]+') and strlen(id) <= 80 then concat(codespace, ':', type, ':', id)
        when id is not null
            then concat(
                codespace,
                ':',
                type,
                ':',
                trim(regexp_replace(strip_accents(id), '[^\w-]+', '_', 'g')[1:60], '_'),
                '-',
                md5(id)[1:8]
            )
    end;

-- Escapes what NeTEx's schema rejects in an address: a % that starts no escape, spaces and square brackets.
create macro target.escaped_part(text) as
    regexp_replace(replace(text, '%', '%25'), '%25([0-9A-Fa-f]{2})', '%\1', 'g')
        .replace(' ', '%20').replace('[', '%5B').replace(']', '%5D');

-- A web address that NeTEx's schema accepts, with only one #. Null for text that no escaping makes an address.
-- The three forms are one with a host, one such as mailto:post@example.org, and one without a scheme.
create macro target.web_address(text) as
    if(
        regexp_matches(text, '(?i)^([a-z][a-z\d+.-]*:)?//([^/?#@]*@)?[^/?#@:]+(:\d{1,5})?([/?#]|$)')
            or regexp_matches(text, '(?i)^[a-z][a-z\d+.-]*:/?[^/#]')
            or (regexp_matches(text, '^[^:/?#]*([/?#]|$)') and not starts_with(text, '//')),
        target.escaped_part(
            regexp_extract(text, '^[^#]*#?') || replace(regexp_replace(text, '^[^#]*#?', ''), '#', '%23')
        ),
        null
    );

-- The most days that a period may have. An open end written as the year 9999 must not become millions of rows.
create macro target.longest_period() as 36600;

-- The days of a period, counted from 0.
create macro target.days_between(first_date, last_date, name) as
    case
        when last_date - first_date > target.longest_period()
            then error(
                concat('The period of ', name, ' is longer than the limit of 100 years. Give it an earlier end.')
            )
        else generate_series(0, last_date - first_date)
    end;

-- The id of a sign, which is a list of the destination and then its vias.
create macro target.sign_id(codespace, sign) as
    target.nordic_id(codespace, 'DestinationDisplay', array_to_string(sign, ' via '));

-- A new id for an object whose id another has taken, such as 12-in-3fa9c1. `origin` is what sets the object apart.
create macro target.told_apart(id, origin) as with_id_suffix(id, md5(origin));

-- The timetable's id for an object of the input. It is the Nordic form of the input's id, unless the input has that id
-- too: beside ABC:Line:12, the line 12 becomes ABC:Line:12-in-c20ad4.
create macro target.object_id(codespace, type, input_id) as
    if(
        target.nordic_id(codespace, type, input_id) != input_id
        and target.nordic_id(codespace, type, input_id) in (
            select taken.id from target.taken_ids as taken where taken.object_type = type
        ),
        target.told_apart(target.nordic_id(codespace, type, input_id), input_id),
        target.nordic_id(codespace, type, input_id)
    );

-- The same for each id of a list. DuckDB allows no subquery in a list comprehension, so the list is taken apart.
create macro target.object_ids(codespace, type, input_ids) as
    if(
        len(input_ids) > 0,
        (
            select list(target.object_id(codespace, type, item) order by item_number)
            from unnest(input_ids) with ordinality as items (item, item_number)
        ),
        input_ids
    );

-- By how many days a journey must be dated earlier, so that a time of its own does not fall before its day's start.
-- The shortest day, when the clocks go forward, has 23 hours.
create macro target.days_back_for(seconds) as greatest(0, ceil(-seconds / (23 * 3600)));

-- The time zone that an object's times are read in: its own, unless it has none or the setting timeZone overrides it.
create macro target.zone_of(own_zone) as
    (
        select if(replaces_own, import_zone.time_zone, coalesce(own_zone, import_zone.time_zone))
        from target.import_zone
    );

create macro target.is_national_quay(id) as regexp_full_match(id, national_codespace() || ':Quay:\d+');

-- Such as "3 journeys".
create macro target.counted(total, noun) as memory.main.counted(total, noun);

-- JSON without its nulls, and null if that leaves nothing.
create macro target.filled(object) as nullif(json_merge_patch('{}', to_json(object))::varchar, '{}')::json;

-- A colour as RRGGBB, with or without a # in the input. Null for any other text.
create macro target.hex_colour(text) as nullif(regexp_extract(text, '^#?([0-9A-Fa-f]{6})$', 1), '');

-- The network of a row of imported_lines. A line that names none is in a network of its authority or its operator.
create macro target.network_id_of(codespace, line) as
    target.object_id(codespace, 'Network', coalesce(line.network_id, line.authority_id, line.operator_id, 'unknown'));
