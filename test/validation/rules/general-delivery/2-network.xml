<?xml version="1.0" encoding="UTF-8"?>
<!-- Synthetic. -->
<PublicationDelivery xmlns="http://www.netex.org.uk/netex" xmlns:gml="http://www.opengis.net/gml/3.2" version="1.1">
<PublicationTimestamp>2026-01-01T00:00:00</PublicationTimestamp><ParticipantRef>TST</ParticipantRef>
<dataObjects><GeneralFrame id="tst:frame" version="any"><members>
<Operator id="tst:operator" version="any"><Name>Buses</Name></Operator>
<Line id="tst:line" version="any"><Name>Town line</Name><TransportMode>bus</TransportMode><OperatorRef ref="tst:operator"/></Line>
<Route id="tst:route" version="any"><LineRef ref="tst:line"/></Route>
<ServiceJourneyPattern id="tst:pattern" version="any"><RouteRef ref="tst:route"/><pointsInSequence>
  <StopPointInJourneyPattern id="tst:atA" version="any" order="1"><ScheduledStopPointRef ref="tst:pointA"/></StopPointInJourneyPattern>
  <StopPointInJourneyPattern id="tst:atB" version="any" order="2"><ScheduledStopPointRef ref="tst:pointB"/></StopPointInJourneyPattern>
  <StopPointInJourneyPattern id="tst:atC" version="any" order="3"><ScheduledStopPointRef ref="tst:pointC"/></StopPointInJourneyPattern>
</pointsInSequence></ServiceJourneyPattern>
<ScheduledStopPoint id="tst:pointA" version="any"></ScheduledStopPoint>
<PassengerStopAssignment id="tst:assignmentA" version="any" order="1"><ScheduledStopPointRef ref="tst:pointA"/><QuayRef ref="tst:quayA"/></PassengerStopAssignment>
<ScheduledStopPoint id="tst:pointB" version="any"></ScheduledStopPoint>
<PassengerStopAssignment id="tst:assignmentB" version="any" order="1"><ScheduledStopPointRef ref="tst:pointB"/><QuayRef ref="tst:quayB"/></PassengerStopAssignment>
<ScheduledStopPoint id="tst:pointC" version="any"></ScheduledStopPoint>
<PassengerStopAssignment id="tst:assignmentC" version="any" order="1"><ScheduledStopPointRef ref="tst:pointC"/><QuayRef ref="tst:quayC"/></PassengerStopAssignment>
<DayType id="tst:days" version="any"></DayType>
<UicOperatingPeriod id="tst:period" version="any"><FromDate>2026-02-02T00:00:00</FromDate><ToDate>2026-02-08T00:00:00</ToDate><ValidDayBits>1111100</ValidDayBits></UicOperatingPeriod>
<DayTypeAssignment id="tst:assignment" version="any" order="1"><OperatingPeriodRef ref="tst:period"/><DayTypeRef ref="tst:days"/></DayTypeAssignment>
</members></GeneralFrame></dataObjects></PublicationDelivery>
