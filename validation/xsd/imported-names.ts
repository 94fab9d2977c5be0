/**
 * The element names that a delivery made from GTFS or NeTEx commonly has, beyond those of flights. The schema is
 * compiled for them ahead. A delivery with any other name is checked just as well, after one more compile.
 */
export const IMPORTED_NAMES: ReadonlySet<string> = new Set(
  `AccessibilityAssessment AccessibilityLimitation Block CalendarDate Centroid Colour DatedServiceJourney DaysOfWeek
  Description Distance FromJourneyRef FromPointRef Key KeyValue Latitude LineString LinkSequenceProjection Location
  Longitude MetroSubmode MobilityImpairedAccess Notice NoticeAssignment NoticeRef NoticedObjectRef OperatingDay
  OperatingDayRef OperatingPeriod OperatingPeriodRef OtherTransportModes ParentSiteRef Presentation PrivateCode
  PropertyOfDay Quay RailSubmode RequestMethod RequestStop ServiceJourneyInterchange ServiceJourneyRef ServiceLink
  ServiceLinkInJourneyPattern ServiceLinkRef SiteFrame StaySeated StopPlace StopPlaceType TariffZone TariffZoneRef Text
  TextColour ToJourneyRef ToPointRef TramSubmode Value VehicleJourneyRef VehicleScheduleFrame WheelchairAccess blocks
  isAvailable journeyInterchanges journeys keyList limitations linksInSequence noticeAssignments notices operatingDays
  operatingPeriods posList properties quays serviceLinks stopPlaces tariffZones`.split(/\s+/),
);
