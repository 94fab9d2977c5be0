<?xml version="1.0" encoding="UTF-8"?>
<!-- A synthetic delivery that raises no rule, and has something for each to look at. -->
<PublicationDelivery xmlns="http://www.netex.org.uk/netex" xmlns:gml="http://www.opengis.net/gml/3.2" version="1.15:NO-NeTEx-networktimetable:1.5">
<PublicationTimestamp>2026-01-01T00:00:00</PublicationTimestamp><ParticipantRef>TST</ParticipantRef>
<dataObjects><CompositeFrame id="TST:CompositeFrame:1" version="1">
<validityConditions><ValidBetween><FromDate>2026-01-01T00:00:00</FromDate><ToDate>2026-12-31T00:00:00</ToDate></ValidBetween></validityConditions>
<codespaces>
  <Codespace id="tst"><Xmlns>TST</Xmlns><XmlnsUrl>http://www.rutebanken.org/ns/tst</XmlnsUrl></Codespace>
  <Codespace id="nsr"><Xmlns>NSR</Xmlns><XmlnsUrl>http://www.rutebanken.org/ns/nsr</XmlnsUrl></Codespace>
</codespaces>
<frames>
<ResourceFrame id="TST:ResourceFrame:1" version="1"><organisations>
  <Authority id="TST:Authority:1" version="1"><CompanyNumber>1</CompanyNumber><Name>County</Name><LegalName>County Council</LegalName>
    <ContactDetails><Url>https://example.org</Url></ContactDetails></Authority>
  <Operator id="TST:Operator:1" version="1"><CompanyNumber>2</CompanyNumber><Name>Buses</Name><LegalName>Buses AS</LegalName>
    <ContactDetails><Phone>1</Phone></ContactDetails>
    <CustomerServiceContactDetails><Url>https://example.com</Url></CustomerServiceContactDetails></Operator>
</organisations></ResourceFrame>
<SiteFrame id="NSR:SiteFrame:1" version="1"><stopPlaces><StopPlace id="NSR:StopPlace:1" version="1">
  <TransportMode>bus</TransportMode><BusSubmode>localBus</BusSubmode><quays>
  <Quay id="NSR:Quay:1" version="1"><Centroid><Location><Longitude>10</Longitude><Latitude>60.00</Latitude></Location></Centroid></Quay>
  <Quay id="NSR:Quay:2" version="1"><Centroid><Location><Longitude>10</Longitude><Latitude>60.05</Latitude></Location></Centroid></Quay>
  <Quay id="NSR:Quay:3" version="1"><Centroid><Location><Longitude>10</Longitude><Latitude>60.10</Latitude></Location></Centroid></Quay>
</quays></StopPlace></stopPlaces></SiteFrame>
<ServiceFrame id="TST:ServiceFrame:1" version="1">
  <Network id="TST:Network:1" version="1"><Name>Town</Name>
    <AuthorityRef ref="TST:Authority:1" version="1"/>
    <groupsOfLines><GroupOfLines id="TST:GroupOfLines:1" version="1"><Name>Day</Name></GroupOfLines></groupsOfLines></Network>
  <routePoints><RoutePoint id="TST:RoutePoint:A" version="1"><projections><PointProjection id="TST:PointProjection:A" version="1">
    <ProjectedPointRef ref="TST:ScheduledStopPoint:A" version="1"/></PointProjection></projections></RoutePoint></routePoints>
  <destinationDisplays>
    <DestinationDisplay id="TST:DestinationDisplay:C" version="1"><FrontText>C</FrontText><vias><Via><DestinationDisplayRef ref="TST:DestinationDisplay:B" version="1"/></Via></vias></DestinationDisplay>
    <DestinationDisplay id="TST:DestinationDisplay:B" version="1"><FrontText>B</FrontText></DestinationDisplay>
  </destinationDisplays>
  <scheduledStopPoints>
    <ScheduledStopPoint id="TST:ScheduledStopPoint:A" version="1"/><ScheduledStopPoint id="TST:ScheduledStopPoint:B" version="1"/><ScheduledStopPoint id="TST:ScheduledStopPoint:C" version="1"/>
  </scheduledStopPoints>
  <serviceLinks><ServiceLink id="TST:ServiceLink:AB" version="1">
    <projections><LinkSequenceProjection id="TST:LinkSequenceProjection:AB" version="1"><gml:LineString gml:id="AB"><gml:posList>60 10 60.05 10</gml:posList></gml:LineString></LinkSequenceProjection></projections>
    <FromPointRef ref="TST:ScheduledStopPoint:A" version="1"/><ToPointRef ref="TST:ScheduledStopPoint:B" version="1"/></ServiceLink></serviceLinks>
  <stopAssignments>
    <PassengerStopAssignment id="TST:PassengerStopAssignment:A" version="1" order="1"><ScheduledStopPointRef ref="TST:ScheduledStopPoint:A" version="1"/><QuayRef ref="NSR:Quay:1" version="1"/></PassengerStopAssignment>
    <PassengerStopAssignment id="TST:PassengerStopAssignment:B" version="1" order="2"><ScheduledStopPointRef ref="TST:ScheduledStopPoint:B" version="1"/><QuayRef ref="NSR:Quay:2" version="1"/></PassengerStopAssignment>
    <PassengerStopAssignment id="TST:PassengerStopAssignment:C" version="1" order="3"><ScheduledStopPointRef ref="TST:ScheduledStopPoint:C" version="1"/><QuayRef ref="NSR:Quay:3" version="1"/></PassengerStopAssignment>
  </stopAssignments>
  <notices><Notice id="TST:Notice:1" version="1"><alternativeTexts>
    <AlternativeText><Text lang="en">Free</Text></AlternativeText><AlternativeText><Text lang="de">Frei</Text></AlternativeText>
  </alternativeTexts><Text>Gratis</Text></Notice></notices>
</ServiceFrame>
<ServiceCalendarFrame id="TST:ServiceCalendarFrame:1" version="1">
  <ServiceCalendar id="TST:ServiceCalendar:1" version="1"><FromDate>2026-01-01</FromDate><ToDate>2026-12-31</ToDate>
    <dayTypes><DayType id="TST:DayType:1" version="1"/></dayTypes></ServiceCalendar>
  <operatingDays><OperatingDay id="TST:OperatingDay:1" version="1"><CalendarDate>2026-03-01</CalendarDate></OperatingDay></operatingDays>
  <operatingPeriods><OperatingPeriod id="TST:OperatingPeriod:1" version="1"><FromDate>2026-02-01T00:00:00</FromDate><ToDate>2026-02-01T00:00:00</ToDate></OperatingPeriod></operatingPeriods>
  <dayTypeAssignments><DayTypeAssignment id="TST:DayTypeAssignment:1" version="1" order="1"><Date>2026-02-01</Date><DayTypeRef ref="TST:DayType:1" version="1"/></DayTypeAssignment></dayTypeAssignments>
</ServiceCalendarFrame>
</frames></CompositeFrame></dataObjects></PublicationDelivery>
