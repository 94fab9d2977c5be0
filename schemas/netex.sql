-- The source tables of a NeTEx delivery, which formats/netex/read/ fills with the input's own ids.
-- A `references` here is no constraint, and may name nothing. Where two files have different objects under one id, one
-- of them gets a new id, and the `references` tell which columns must change with it. They also tell
-- formats/references/ where to look for references that find nothing.

-- One row per file of a NeTEx delivery.
create table source.netex_files (
  file varchar, -- Its path inside the delivery
  published_at varchar, -- PublicationTimestamp
  participant varchar, -- ParticipantRef
  time_zone varchar, -- The first TimeZone of its FrameDefaults
  language varchar, -- Their DefaultLanguage
  is_epip boolean -- Whether its frames are typed as the European profile
);

-- One row per Authority or Operator.
create table source.netex_organisations (
  id varchar, -- Its id
  type varchar, -- Authority or Operator
  name varchar, -- Name
  legal_name varchar, -- LegalName
  company_number varchar, -- CompanyNumber
  url varchar, -- Its web address
  phone varchar, -- Its telephone
  file varchar, -- The file that it stands in
  time_zone varchar, -- That of its Locale
  gtfs json -- What GTFS input said of it that NeTEx has no element for, such as its id
);

-- One row per Network, and per GroupOfLines inside one.
create table source.netex_groups (
  id varchar, -- Its id
  network_id varchar references source.netex_groups (id), -- The network
  name varchar, -- The network's name
  authority_id varchar references source.netex_organisations (id), -- The network's authority
  file varchar, -- The file that it stands in
  line_ids varchar[] references source.netex_lines (id) -- Its members
);

-- One row per Line or FlexibleLine.
create table source.netex_lines (
  id varchar, -- Its id
  name varchar, -- Name
  public_code varchar, -- PublicCode
  mode varchar, -- TransportMode
  submode varchar, -- TransportSubmode
  operator_id varchar references source.netex_organisations (id), -- OperatorRef
  authority_id varchar references source.netex_organisations (id), -- AuthorityRef
  group_id varchar references source.netex_groups (id), -- RepresentedByGroupRef
  colour varchar, -- Colour
  text_colour varchar, -- TextColour
  is_flexible boolean, -- Whether it is a FlexibleLine
  file varchar, -- The file that it stands in
  line integer, -- The line of its tag
  route_ids varchar[] references source.netex_routes (id), -- Its RouteRefs
  validity_ids varchar[], -- The validities that limit it
  description varchar, -- What travellers are told of it
  url varchar, -- Its web page
  private_code varchar, -- The code that the operator knows it by
  wheelchair_access varchar, -- true, false or partial; null if it is not known
  notice_ids varchar[] references source.netex_notices (id), -- The notices that are assigned inside it
  key_values json, -- A list of key and value
  gtfs json, -- What GTFS input said of it that NeTEx has no element for, such as its id
  version double, -- Its version; 0 if that is no number
  version_validity_ids varchar[], -- Where the line has several versions, the validities of this one
  is_withdrawn boolean -- Whether it is inactive or deleted
);

-- One row per Route.
create table source.netex_routes (
  id varchar, -- Its id
  line_id varchar references source.netex_lines (id), -- LineRef
  name varchar, -- Name
  direction varchar, -- DirectionType
  file varchar, -- The file that it stands in
  direction_id varchar references source.netex_directions (id), -- DirectionRef
  validity_ids varchar[], -- The validities that limit it
  line_version double, -- The version that its LineRef names
  version double, -- Its version; 0 if that is no number
  version_validity_ids varchar[], -- Where the route has several versions, the validities of this one
  is_withdrawn boolean -- Whether it is inactive or deleted
);

-- One row per ScheduledStopPoint.
create table source.netex_stop_points (
  id varchar, -- Its id
  name varchar, -- Name
  code varchar, -- PublicCode or ShortName
  latitude double, -- Degrees north
  longitude double, -- Degrees east
  file varchar, -- The file that it stands in
  axis_order varchar, -- For degrees in a gml:pos or posList: assumed if its system is known, else unknown
  can_board boolean, -- ForBoarding
  can_alight boolean, -- ForAlighting
  request_method varchar, -- How to ask for the stop, if it is a RequestStop
  description varchar, -- What travellers are told of it
  url varchar, -- Its web page
  private_code varchar, -- The code that the operator knows it by
  zone_ids varchar[] references source.netex_zones (id), -- Its tariff zones
  key_values json, -- A list of key and value
  gtfs json, -- What GTFS input said of it that NeTEx has no element for, such as its id
  validity_ids varchar[], -- Its own validity
  is_withdrawn boolean -- Whether it is inactive or deleted
);

-- One row per assignment of a stop point to a quay: for all journeys, or for each journey or pattern that it names.
create table source.netex_stop_assignments (
  stop_point_id varchar references source.netex_stop_points (id) on delete cascade, -- ScheduledStopPointRef
  quay_id varchar references source.places (id), -- QuayRef
  stop_place_id varchar references source.places (id), -- StopPlaceRef
  file varchar, -- The file that it stands in
  from_date date, -- The start of its ValidBetween
  to_date date, -- The end
  id varchar, -- Its id
  journey_id varchar references source.netex_journeys (id), -- The journey or dated journey that it is for
  pattern_id varchar references source.netex_patterns (id), -- Or the pattern
  assignment_id varchar references source.netex_stop_assignments (id), -- The assignment that it refers to for the rest
  validity_ids varchar[], -- The validities that limit it
  lower_version double, -- Its version, if it has a higher one too
  is_flexible boolean -- Whether it is a FlexibleStopAssignment, which is to an area
);

-- One row per DestinationDisplay.
create table source.netex_destinations (
  id varchar, -- Its id
  front_text varchar, -- FrontText
  via_ids varchar[] references source.netex_destinations (id), -- The displays of its vias
  file varchar -- The file that it stands in
);

-- One row per pattern, and per sequence of stops that journeys give as calls.
create table source.netex_patterns (
  row_id integer, -- Tells apart those with one id
  id varchar, -- Its id
  version double, -- Its version
  route_id varchar references source.netex_routes (id), -- RouteRef
  line_id varchar references source.netex_lines (id), -- The LineRef of its RouteView
  name varchar, -- Name
  direction varchar, -- DirectionType
  file varchar, -- The file that it stands in
  direction_id varchar references source.netex_directions (id), -- DirectionRef
  destination_id varchar references source.netex_destinations (id), -- Its sign
  validity_ids varchar[], -- The validities that limit it
  notice_ids varchar[] references source.netex_notices (id), -- The notices that are assigned inside it
  parent_id varchar references source.netex_patterns (id), -- For the calls of a journey, the pattern that it also names
  line_version double, -- The version that its LineRef names
  route_version double, -- The version that its RouteRef names
  unread varchar, -- An element in it that is not read, and could change dates, times or stops
  part_validity_ids varchar[], -- The validities of single stops or times in it
  is_withdrawn boolean -- Whether it is inactive or deleted
);

-- One row per stop or timing point of a pattern.
create table source.netex_pattern_stops (
  pattern_row_id integer, -- Its pattern
  id varchar, -- Its id
  position integer, -- Its place among the stops, by order and from 1; null for a timing point
  stop_point_id varchar references source.netex_stop_points (id), -- ScheduledStopPointRef
  can_board boolean, -- ForBoarding
  can_alight boolean, -- ForAlighting
  request_method varchar, -- How to ask for the stop, if it is a RequestStop
  destination_id varchar references source.netex_destinations (id), -- DestinationDisplayRef
  file varchar, -- The file that it stands in
  point_position integer, -- Its place among all the points, timing points too
  timing_link_id varchar references source.netex_links (id), -- The TimingLink to the next point
  link_id varchar references source.netex_links (id), -- The ServiceLink to the next stop
  wait integer, -- WaitTime, in seconds
  boarding_request varchar, -- How to ask to board, if not by request_method
  alighting_request varchar, -- The same for alighting
  notice_ids varchar[] references source.netex_notices (id), -- The notices that are assigned inside it
  quay_id varchar references source.places (id), -- The quay that a call names
  assignment_id varchar references source.netex_stop_assignments (id), -- Or the assignment that it names
  continues_visit boolean -- Whether it is the departure of a call that arrives at another quay
);

-- One row per ServiceJourney or TemplateServiceJourney, and per DatedServiceJourney that has times of its own.
create table source.netex_journeys (
  row_id integer, -- Tells apart those with one id
  id varchar, -- Its id
  version double, -- Its version
  file varchar, -- The file that it stands in
  line integer, -- The line of its tag
  pattern_id varchar references source.netex_patterns (id), -- Its pattern
  line_id varchar references source.netex_lines (id), -- LineRef
  operator_id varchar references source.netex_organisations (id), -- OperatorRef
  name varchar, -- Name
  public_code varchar, -- PublicCode
  mode varchar, -- TransportMode
  submode varchar, -- TransportSubmode
  alteration varchar, -- ServiceAlteration
  day_type_ids varchar[] references source.netex_day_types (id), -- Its DayTypeRefs
  calls_row_id integer, -- The pattern that its calls make
  route_id varchar references source.netex_routes (id), -- RouteRef
  direction varchar, -- DirectionType
  destination_id varchar references source.netex_destinations (id), -- Its sign
  departure integer, -- DepartureTime in seconds, with the day offset
  demand_type_id varchar references source.netex_demand_types (id), -- TimeDemandTypeRef
  is_template boolean, -- Whether it is a TemplateServiceJourney
  headway_ids varchar[] references source.netex_headways (id), -- Its frequency groups
  lacks_day_offset boolean, -- Whether a time after midnight was written without one
  time_zone varchar, -- That of its frame
  validity_ids varchar[], -- The validities that limit it
  block_id varchar, -- BlockRef
  train_number_id varchar references source.netex_train_numbers (id), -- TrainNumberRef
  description varchar, -- What travellers are told of it
  private_code varchar, -- The code that the operator knows it by
  wheelchair_access varchar, -- true, false or partial; null if it is not known
  notice_ids varchar[] references source.netex_notices (id), -- The notices that are assigned inside it
  key_values json, -- A list of key and value
  gtfs json, -- What GTFS input said of it that NeTEx has no element for, such as its id
  flaw varchar, -- Describes the first of its times that cannot be read
  parent_id varchar references source.netex_journeys (id), -- For a dated journey with times, the journey it replaces
  has_zoned_time boolean, -- Whether one of its times names a zone, which is ignored
  line_version double, -- The version that its LineRef names
  route_version double, -- The version that its RouteRef names
  frame_line_id varchar references source.netex_lines (id), -- The line of its frame's LineView
  is_flexible boolean, -- Whether its own FlexibleServiceProperties say that it has no fixed times
  flexible_id varchar references source.netex_flexible_properties (id), -- FlexibleServicePropertiesRef
  unread varchar, -- An element in it that is not read, and could change dates, times or stops
  part_validity_ids varchar[] -- The validities of single stops or times in it
);

-- One row per TimetabledPassingTime or Call.
create table source.netex_passing_times (
  journey_row_id integer, -- Its journey
  pattern_stop_id varchar, -- Its stop in the pattern
  position integer, -- Its place in the document, from 1
  arrival integer, -- Seconds, with the day offset
  departure integer, -- Seconds, with the day offset
  id varchar, -- Its id, which a notice may be assigned to
  source_sequence bigint -- Its stop_sequence, if the delivery was made from GTFS
);

-- One row per DatedServiceJourney.
create table source.netex_dated_journeys (
  journey_id varchar references source.netex_journeys (id), -- ServiceJourneyRef
  operating_day_id varchar references source.netex_operating_days (id), -- OperatingDayRef
  alteration varchar, -- ServiceAlteration
  file varchar, -- The file that it stands in
  id varchar, -- Its id
  private_code varchar, -- The code that the operator knows it by
  key_values json, -- A list of key and value
  departure integer, -- Its DepartureTime, in seconds
  unread varchar, -- An element in it that is not read, and could change dates, times or stops
  pattern_id varchar references source.netex_patterns (id), -- The pattern that it names
  validity_ids varchar[] -- Its own validity
);

-- One row per PropertyOfDay of a DayType, or one if it has none.
create table source.netex_day_types (
  id varchar, -- Its id
  days_of_week varchar[], -- DaysOfWeek
  file varchar, -- The file that it stands in
  weeks_of_month varchar[], -- WeeksOfMonth
  month integer, -- From MonthOfYear or DayOfYear
  day_of_month integer, -- From DayOfMonth or DayOfYear
  not_understood varchar, -- An element that limits its dates in a way that cannot be worked out
  validity_ids varchar[], -- The validities that limit it
  unread varchar -- An element in it that is not read, and could change dates, times or stops
);

-- One row per OperatingDay.
create table source.netex_operating_days (
  id varchar, -- Its id
  date date, -- CalendarDate
  file varchar, -- The file that it stands in
  not_understood varchar, -- Describes a date in it that cannot be read
  validity_ids varchar[], -- Its own validity
  unread varchar -- An element in it that is not read, and could change dates, times or stops
);

-- One row per OperatingPeriod or UicOperatingPeriod.
create table source.netex_periods (
  id varchar, -- Its id
  from_date date, -- FromDate
  to_date date, -- ToDate
  from_day_id varchar references source.netex_operating_days (id), -- FromOperatingDayRef
  to_day_id varchar references source.netex_operating_days (id), -- ToOperatingDayRef
  day_bits varchar, -- ValidDayBits; null unless it is a UicOperatingPeriod
  file varchar, -- The file that it stands in
  from_instant timestamptz, -- FromDate, if it is a moment in some zone, which then decides the date
  to_instant timestamptz, -- The same for ToDate
  not_understood varchar, -- Describes a date in it that cannot be read
  validity_ids varchar[], -- Its own validity
  unread varchar -- An element in it that is not read, and could change dates, times or stops
);

-- One row per DayTypeAssignment.
create table source.netex_day_assignments (
  day_type_id varchar references source.netex_day_types (id) on delete cascade, -- DayTypeRef
  date date, -- Date
  period_id varchar references source.netex_periods (id), -- Its period
  operating_day_id varchar references source.netex_operating_days (id), -- OperatingDayRef
  is_available boolean, -- isAvailable
  file varchar, -- The file that it stands in
  not_understood varchar, -- An element that limits its dates in a way that cannot be worked out
  validity_ids varchar[], -- The validities that limit it
  unread varchar -- An element in it that is not read, and could change dates, times or stops
);

-- One row per condition of a validity: those of one frame or object, of which any may hold.
create table source.netex_validities (
  id varchar, -- Its id
  file varchar, -- The file that it stands in
  condition_id varchar references source.netex_conditions (id), -- The condition
  is_own boolean -- Whether it is an object's, and not a frame's
);

-- One row per ValidBetween, AvailabilityCondition or other validity condition.
create table source.netex_conditions (
  id varchar, -- Its id
  file varchar, -- The file that it stands in
  from_date date, -- FromDate
  to_date date, -- ToDate
  from_instant timestamptz, -- FromDate, if it is a moment in some zone, which then decides the date
  to_instant timestamptz, -- The same for ToDate
  is_available boolean, -- IsAvailable
  day_bits varchar, -- ValidDayBits
  day_type_ids varchar[] references source.netex_day_types (id), -- Its day types
  operating_day_ids varchar[] references source.netex_operating_days (id), -- Its operating days
  not_understood varchar, -- An element that limits its dates in a way that cannot be worked out
  limits_nothing boolean, -- Whether it has only a name, or the like
  object_id varchar, -- The ConditionedObjectRef of a condition that stands outside that object
  from_time varchar, -- FromDate as it is written, if it has a time of day other than 00:00, 23:59 or 24:00
  to_time varchar -- The same for ToDate
);

-- One row per Direction.
create table source.netex_directions (
  id varchar, -- Its id
  file varchar, -- The file that it stands in
  direction varchar -- DirectionType
);

-- One row per ServiceLink or TimingLink.
create table source.netex_links (
  id varchar, -- Its id
  file varchar, -- The file that it stands in
  from_id varchar references source.netex_stop_points (id), -- FromPointRef
  to_id varchar references source.netex_stop_points (id), -- ToPointRef
  points double[][], -- Each as latitude and longitude
  axis_order varchar -- For degrees in a gml:pos or posList: assumed if its system is known, else unknown
);

-- One row per TimeDemandType.
create table source.netex_demand_types (
  id varchar, -- Its id
  file varchar, -- The file that it stands in
  validity_ids varchar[] -- Its own validity, and those of its run and wait times
);

-- One row per run time or wait time of a journey, a pattern or a TimeDemandType.
create table source.netex_durations (
  file varchar, -- The file that it stands in
  journey_row_id integer, -- The journey that has it
  pattern_row_id integer, -- Or the pattern
  demand_type_id varchar references source.netex_demand_types (id), -- The TimeDemandType that has it, or that it is for
  link_id varchar references source.netex_links (id), -- The link of a run time
  point_id varchar references source.netex_stop_points (id), -- The point of a wait time
  seconds integer, -- How long it takes
  unread varchar -- An element in it that is not read, and could change dates, times or stops
);

-- One row per HeadwayJourneyGroup or RhythmicalJourneyGroup.
create table source.netex_headways (
  id varchar, -- Its id
  file varchar, -- The file that it stands in
  first_departure integer, -- Seconds, with the day offset
  last_departure integer, -- The same
  seconds integer, -- ScheduledHeadwayInterval
  validity_ids varchar[], -- Its own validity
  timeband_ids varchar[] references source.netex_timebands (id), -- Those of a RhythmicalJourneyGroup
  journey_ids varchar[] references source.netex_journeys (id), -- The journeys that it lists
  unread varchar -- An element in it that is not read, and could change dates, times or stops
);

-- One row per Timeband.
create table source.netex_timebands (
  id varchar, -- Its id
  file varchar, -- The file that it stands in
  start_time integer, -- StartTime, in seconds
  end_time integer, -- EndTime, in seconds
  unread varchar -- Describes it if it is withdrawn, or holds on only some dates
);

-- One row per FlexibleServiceProperties that stands outside a journey.
create table source.netex_flexible_properties (
  id varchar, -- Its id
  file varchar, -- The file that it stands in
  journey_id varchar references source.netex_journeys (id), -- The journey that it names
  is_flexible boolean -- Whether it says that a journey has no fixed times
);

-- One row per TrainNumber.
create table source.netex_train_numbers (
  id varchar, -- Its id
  file varchar, -- The file that it stands in
  number varchar -- ForAdvertisement
);

-- One row per Block or TrainBlock.
create table source.netex_blocks (
  id varchar, -- Its id
  file varchar, -- The file that it stands in
  private_code varchar, -- The code that the operator knows it by
  journey_ids varchar[] references source.netex_journeys (id), -- Its journeys
  day_type_ids varchar[] references source.netex_day_types (id) -- The days that it holds on
);

-- One row per TariffZone or FareZone.
create table source.netex_zones (
  id varchar, -- Its id
  file varchar, -- The file that it stands in
  name varchar, -- Name
  gtfs json -- What GTFS input said of it that NeTEx has no element for, such as its id
);

-- One row per Notice.
create table source.netex_notices (
  id varchar, -- Its id
  file varchar, -- The file that it stands in
  text varchar, -- Text
  public_code varchar -- PublicCode
);

-- One row per NoticeAssignment that names its object.
create table source.netex_notice_assignments (
  file varchar, -- The file that it stands in
  notice_id varchar references source.netex_notices (id), -- NoticeRef
  object_id varchar -- NoticedObjectRef
);

-- One row per interchange, interchange rule or connection, in each direction.
create table source.netex_transfers (
  file varchar, -- The file that it stands in
  from_point_id varchar references source.netex_stop_points (id), -- The stop point where one gets off
  from_place_id varchar references source.places (id), -- Or the quay or stop place
  from_line_id varchar references source.netex_lines (id), -- The line
  from_journey_id varchar references source.netex_journeys (id), -- The journey
  to_point_id varchar references source.netex_stop_points (id), -- The stop point where one gets on
  to_place_id varchar references source.places (id), -- Or the quay or stop place
  to_line_id varchar references source.netex_lines (id), -- The line
  to_journey_id varchar references source.netex_journeys (id), -- The journey
  is_return boolean, -- Whether it is only the way back of one that goes both ways
  kind varchar, -- recommended, minimum_time, forbidden, stay_seated or reboard
  is_guaranteed boolean, -- Whether the onward journey waits
  minimum_seconds integer, -- The time that it takes
  longest_wait integer, -- How many seconds the onward journey waits at most
  priority integer -- NeTEx's Priority, where higher is better
);

-- One row per object in a frame that no reader takes. A reference to one is not unknown, though it cannot be followed.
create table source.netex_unread_objects (
  id varchar, -- Its id
  element varchar -- The name of its element
);

-- One row per id that the input gave with a suffix like those that tell namesakes apart, as a merge's delivery does.
create table source.netex_suffixed_ids (
  given_id varchar -- Such as ABC:Line:12-in-3fa9c1
);
