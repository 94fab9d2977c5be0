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
  phone varchar -- Its telephone
);

-- One row per Network, and per GroupOfLines inside one.
create table source.netex_groups (
  id varchar, -- Its id
  network_id varchar, -- The network
  name varchar, -- The network's name
  authority_id varchar -- The network's authority
);

-- One row per Line or FlexibleLine.
create table source.netex_lines (
  id varchar, -- Its id
  name varchar, -- Name
  public_code varchar, -- PublicCode
  mode varchar, -- TransportMode
  submode varchar, -- TransportSubmode
  operator_id varchar, -- OperatorRef
  authority_id varchar, -- AuthorityRef
  group_id varchar, -- RepresentedByGroupRef
  colour varchar, -- Colour
  text_colour varchar, -- TextColour
  is_flexible boolean -- Whether it is a FlexibleLine
);

-- One row per Route.
create table source.netex_routes (
  id varchar, -- Its id
  line_id varchar, -- LineRef
  name varchar, -- Name
  direction varchar -- DirectionType
);

-- One row per ScheduledStopPoint.
create table source.netex_stop_points (
  id varchar, -- Its id
  name varchar, -- Name
  code varchar, -- PublicCode or ShortName
  latitude double, -- Degrees north
  longitude double -- Degrees east
);

-- One row per PassengerStopAssignment.
create table source.netex_stop_assignments (
  stop_point_id varchar, -- ScheduledStopPointRef
  quay_id varchar, -- QuayRef
  stop_place_id varchar -- StopPlaceRef
);

-- One row per DestinationDisplay.
create table source.netex_destinations (
  id varchar, -- Its id
  front_text varchar, -- FrontText
  via_ids varchar[] -- The displays of its vias
);

-- One row per JourneyPattern or ServiceJourneyPattern.
create table source.netex_patterns (
  row_id integer, -- Tells apart those with one id
  id varchar, -- Its id
  version double, -- Its version
  route_id varchar, -- RouteRef
  line_id varchar, -- The LineRef of its RouteView
  name varchar, -- Name
  direction varchar -- DirectionType
);

-- One row per StopPointInJourneyPattern.
create table source.netex_pattern_stops (
  pattern_row_id integer, -- Its pattern
  id varchar, -- Its id
  position integer, -- Its place by order, from 1
  stop_point_id varchar, -- ScheduledStopPointRef
  can_board boolean, -- ForBoarding
  can_alight boolean, -- ForAlighting
  request_method varchar, -- How to ask for the stop, if it is a RequestStop
  destination_id varchar -- DestinationDisplayRef
);

-- One row per ServiceJourney.
create table source.netex_journeys (
  row_id integer, -- Tells apart those with one id
  id varchar, -- Its id
  version double, -- Its version
  file varchar, -- The file that it stands in
  line integer, -- The line of its tag
  pattern_id varchar, -- Its pattern
  line_id varchar, -- LineRef
  operator_id varchar, -- OperatorRef
  name varchar, -- Name
  public_code varchar, -- PublicCode
  mode varchar, -- TransportMode
  submode varchar, -- TransportSubmode
  alteration varchar, -- ServiceAlteration
  day_type_ids varchar[] -- Its DayTypeRefs
);

-- One row per TimetabledPassingTime.
create table source.netex_passing_times (
  journey_row_id integer, -- Its journey
  pattern_stop_id varchar, -- Its stop in the pattern
  position integer, -- Its place in the document, from 1
  arrival integer, -- Seconds, with the day offset
  departure integer -- Seconds, with the day offset
);

-- One row per DatedServiceJourney.
create table source.netex_dated_journeys (
  journey_id varchar, -- ServiceJourneyRef
  operating_day_id varchar, -- OperatingDayRef
  alteration varchar -- ServiceAlteration
);

-- One row per DayType.
create table source.netex_day_types (
  id varchar, -- Its id
  days_of_week varchar[] -- All its DaysOfWeek
);

-- One row per OperatingDay.
create table source.netex_operating_days (
  id varchar, -- Its id
  date date -- CalendarDate
);

-- One row per OperatingPeriod or UicOperatingPeriod.
create table source.netex_periods (
  id varchar, -- Its id
  from_date date, -- FromDate
  to_date date, -- ToDate
  from_day_id varchar, -- FromOperatingDayRef
  to_day_id varchar, -- ToOperatingDayRef
  day_bits varchar -- ValidDayBits; null unless it is a UicOperatingPeriod
);

-- One row per DayTypeAssignment.
create table source.netex_day_assignments (
  day_type_id varchar, -- DayTypeRef
  date date, -- Date
  period_id varchar, -- Its period
  operating_day_id varchar, -- OperatingDayRef
  is_available boolean -- isAvailable
);
