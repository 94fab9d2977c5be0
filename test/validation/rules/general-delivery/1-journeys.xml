<?xml version="1.0" encoding="UTF-8"?>
<!-- A synthetic delivery that raises no rule of the profile general. Each file refers into later ones. -->
<PublicationDelivery xmlns="http://www.netex.org.uk/netex" xmlns:gml="http://www.opengis.net/gml/3.2" version="1.1">
<PublicationTimestamp>2026-01-01T00:00:00</PublicationTimestamp><ParticipantRef>TST</ParticipantRef>
<dataObjects><GeneralFrame id="tst:frame" version="any"><members>
<ServiceJourney id="tst:journey" version="any"><dayTypes><DayTypeRef ref="tst:days"/></dayTypes><JourneyPatternRef ref="tst:pattern"/><passingTimes>
  <TimetabledPassingTime><StopPointInJourneyPatternRef ref="tst:atA"/><DepartureTime>08:00:00</DepartureTime></TimetabledPassingTime>
  <TimetabledPassingTime><StopPointInJourneyPatternRef ref="tst:atB"/><ArrivalTime>08:10:00</ArrivalTime><DepartureTime>08:12:00</DepartureTime></TimetabledPassingTime>
  <TimetabledPassingTime><StopPointInJourneyPatternRef ref="tst:atC"/><ArrivalTime>08:30:00</ArrivalTime></TimetabledPassingTime>
</passingTimes></ServiceJourney>
</members></GeneralFrame></dataObjects></PublicationDelivery>
