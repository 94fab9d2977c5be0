<?xml version="1.0" encoding="UTF-8"?>
<PublicationDelivery xmlns="http://www.netex.org.uk/netex" version="1.15:NO-NeTEx-networktimetable:1.5">
<PublicationTimestamp>2026-01-01T00:00:00</PublicationTimestamp><ParticipantRef>TST</ParticipantRef>
<dataObjects><CompositeFrame id="TST:CompositeFrame:1" version="1">
<validityConditions><AvailabilityCondition id="TST:AvailabilityCondition:1" version="any"><FromDate>2026-01-01T00:00:00</FromDate></AvailabilityCondition></validityConditions>
<codespaces><Codespace id="nsr"><Xmlns>NSR</Xmlns><XmlnsUrl>http://www.rutebanken.org/ns/nsr</XmlnsUrl></Codespace></codespaces>
<frames>
<ServiceFrame id="TST:ServiceFrame:1" version="1">
  <routes><Route id="TST:Route:1" version="1"><Name>A-C</Name><LineRef ref="TST:Line:1" version="1"/><pointsInSequence>
    <PointOnRoute id="TST:PointOnRoute:1" version="1" order="1"><RoutePointRef ref="TST:RoutePoint:A"/></PointOnRoute>
    <PointOnRoute id="TST:PointOnRoute:2" version="1" order="2"><RoutePointRef ref="TST:RoutePoint:A"/></PointOnRoute>
  </pointsInSequence></Route></routes>
  <lines><Line id="TST:Line:1" version="1"><Name>Town line</Name>
    <TransportMode>bus</TransportMode><TransportSubmode><BusSubmode>localBus</BusSubmode></TransportSubmode><PublicCode>1</PublicCode>
    <OperatorRef ref="TST:Operator:1"/><RepresentedByGroupRef ref="TST:Network:1"/><Presentation><Colour>00AA00</Colour></Presentation></Line></lines>
  <journeyPatterns>
    <JourneyPattern id="TST:JourneyPattern:1" version="1"><RouteRef ref="TST:Route:1" version="1"/><pointsInSequence>
      <StopPointInJourneyPattern id="TST:StopPointInJourneyPattern:1" version="1" order="1"><ScheduledStopPointRef ref="TST:ScheduledStopPoint:A"/><ForAlighting>false</ForAlighting><DestinationDisplayRef ref="TST:DestinationDisplay:C"/></StopPointInJourneyPattern>
      <StopPointInJourneyPattern id="TST:StopPointInJourneyPattern:2" version="1" order="2"><ScheduledStopPointRef ref="TST:ScheduledStopPoint:B"/></StopPointInJourneyPattern>
      <StopPointInJourneyPattern id="TST:StopPointInJourneyPattern:3" version="1" order="3"><ScheduledStopPointRef ref="TST:ScheduledStopPoint:C"/><ForBoarding>false</ForBoarding></StopPointInJourneyPattern>
    </pointsInSequence></JourneyPattern>
    <JourneyPattern id="TST:JourneyPattern:2" version="1"><RouteRef ref="TST:Route:1" version="1"/><pointsInSequence>
      <StopPointInJourneyPattern id="TST:StopPointInJourneyPattern:4" version="1" order="1"><ScheduledStopPointRef ref="TST:ScheduledStopPoint:A"/><ForAlighting>false</ForAlighting><DestinationDisplayRef ref="TST:DestinationDisplay:B"/></StopPointInJourneyPattern>
      <StopPointInJourneyPattern id="TST:StopPointInJourneyPattern:5" version="1" order="2"><ScheduledStopPointRef ref="TST:ScheduledStopPoint:B"/><ForBoarding>false</ForBoarding></StopPointInJourneyPattern>
    </pointsInSequence><linksInSequence>
      <ServiceLinkInJourneyPattern id="TST:ServiceLinkInJourneyPattern:1" version="1" order="1"><ServiceLinkRef ref="TST:ServiceLink:AB"/></ServiceLinkInJourneyPattern>
    </linksInSequence></JourneyPattern>
  </journeyPatterns>
</ServiceFrame>
<TimetableFrame id="TST:TimetableFrame:1" version="1"><vehicleJourneys>
  <ServiceJourney id="TST:ServiceJourney:1" version="1"><dayTypes><DayTypeRef ref="TST:DayType:1"/></dayTypes><JourneyPatternRef ref="TST:JourneyPattern:1" version="1"/><passingTimes>
    <TimetabledPassingTime id="TST:TimetabledPassingTime:1" version="1"><StopPointInJourneyPatternRef ref="TST:StopPointInJourneyPattern:1" version="1"/><DepartureTime>23:40:00</DepartureTime></TimetabledPassingTime>
    <TimetabledPassingTime id="TST:TimetabledPassingTime:2" version="1"><StopPointInJourneyPatternRef ref="TST:StopPointInJourneyPattern:2" version="1"/><ArrivalTime>23:50:00</ArrivalTime><DepartureTime>23:55:00</DepartureTime></TimetabledPassingTime>
    <TimetabledPassingTime id="TST:TimetabledPassingTime:3" version="1"><StopPointInJourneyPatternRef ref="TST:StopPointInJourneyPattern:3" version="1"/><ArrivalTime>00:05:00</ArrivalTime><ArrivalDayOffset>1</ArrivalDayOffset></TimetabledPassingTime>
  </passingTimes></ServiceJourney>
  <ServiceJourney id="TST:ServiceJourney:2" version="1"><TransportMode>bus</TransportMode><TransportSubmode><BusSubmode>nightBus</BusSubmode></TransportSubmode><JourneyPatternRef ref="TST:JourneyPattern:2" version="1"/><passingTimes>
    <TimetabledPassingTime id="TST:TimetabledPassingTime:4" version="1"><StopPointInJourneyPatternRef ref="TST:StopPointInJourneyPattern:4" version="1"/><DepartureTime>01:00:00</DepartureTime></TimetabledPassingTime>
    <TimetabledPassingTime id="TST:TimetabledPassingTime:5" version="1"><StopPointInJourneyPatternRef ref="TST:StopPointInJourneyPattern:5" version="1"/><ArrivalTime>01:03:00</ArrivalTime></TimetabledPassingTime>
  </passingTimes></ServiceJourney>
  <DatedServiceJourney id="TST:DatedServiceJourney:1" version="1"><ServiceAlteration>replaced</ServiceAlteration><ServiceJourneyRef ref="TST:ServiceJourney:2" version="1"/><OperatingDayRef ref="TST:OperatingDay:1"/></DatedServiceJourney>
  <DatedServiceJourney id="TST:DatedServiceJourney:2" version="1"><ServiceJourneyRef ref="TST:ServiceJourney:2" version="1"/><DatedServiceJourneyRef ref="TST:DatedServiceJourney:1" version="1"/><OperatingDayRef ref="TST:OperatingDay:1"/></DatedServiceJourney>
</vehicleJourneys>
<noticeAssignments><NoticeAssignment id="TST:NoticeAssignment:1" version="1" order="1"><NoticeRef ref="TST:Notice:1"/><NoticedObjectRef ref="TST:ServiceJourney:1" version="1"/></NoticeAssignment></noticeAssignments>
</TimetableFrame>
</frames></CompositeFrame></dataObjects></PublicationDelivery>
