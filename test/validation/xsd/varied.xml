<?xml version="1.0" encoding="UTF-8"?>
<!-- A synthetic, valid delivery that is small, and has many types of values and of keys. -->
<PublicationDelivery xmlns="http://www.netex.org.uk/netex" xmlns:gml="http://www.opengis.net/gml/3.2" version="1.15">
  <PublicationTimestamp>2026-03-01T08:15:00.5+01:00</PublicationTimestamp>
  <ParticipantRef>TST</ParticipantRef>
  <PublicationRefreshInterval>P1D</PublicationRefreshInterval>
  <Description lang="no">Båt &amp; buss &lt;på prøve&gt; 🚌</Description>
  <dataObjects>
    <CompositeFrame id="TST:CompositeFrame:1" version="1" created="2026-02-27T12:00:00" modification="new">
      <codespaces>
        <Codespace id="tst"><Xmlns>TST</Xmlns><XmlnsUrl>http://example.org/tst</XmlnsUrl></Codespace>
        <Codespace id="other one"><Xmlns>OTHER ONE</Xmlns></Codespace>
      </codespaces>
      <FrameDefaults><DefaultCodespaceRef ref="tst"/></FrameDefaults>
      <frames>
        <ResourceFrame id="TST:ResourceFrame:1" version="1">
          <organisations>
            <Operator id="TST:Operator:Fjord Line" version="1">
              <keyList>
                <KeyValue><Key>depot</Key><Value>Nord</Value></KeyValue>
                <KeyValue><Key>depot</Key><Value>Sør</Value></KeyValue>
              </keyList>
              <Name>Fjord</Name>
              <ContactDetails><Url>https://example.org/?a=1&amp;b=2</Url></ContactDetails>
            </Operator>
            <Operator id="TST:Operator:Hill Line" version="1">
              <alternativeTexts>
                <AlternativeText id="TST:AlternativeText:1" version="1" attributeName="Name" useForLanguage="en"><Text>Hill</Text></AlternativeText>
                <AlternativeText id="TST:AlternativeText:2" version="1" attributeName="Name" useForLanguage="de"><Text>Hügel</Text></AlternativeText>
              </alternativeTexts>
              <Name>Ås</Name>
            </Operator>
          </organisations>
        </ResourceFrame>
        <ServiceFrame id="TST:ServiceFrame:1" version="1">
          <lines>
            <Line id="TST:Line:1" version="1">
              <Name>One</Name>
              <TransportMode>water</TransportMode>
              <OperatorRef ref="TST:Operator:Fjord Line" version="1"/>
              <Monitored>false</Monitored>
              <Presentation><Colour>00FF7F</Colour></Presentation>
            </Line>
            <Line id="TST:Line:2" version="any"><Name>Two</Name><OperatorRef ref="TST:Operator:Elsewhere"/></Line>
          </lines>
          <scheduledStopPoints>
            <ScheduledStopPoint id="TST:ScheduledStopPoint:1" version="1">
              <Location><Longitude>5.32</Longitude><Latitude>60.39</Latitude></Location>
            </ScheduledStopPoint>
            <ScheduledStopPoint id="TST:ScheduledStopPoint:2" version="1"/>
          </scheduledStopPoints>
          <serviceLinks>
            <ServiceLink id="TST:ServiceLink:1" version="1">
              <Distance>1200.5</Distance>
              <gml:LineString gml:id="there"><gml:posList count="2">60.39 5.32 6.04e1 5.33</gml:posList></gml:LineString>
              <FromPointRef ref="TST:ScheduledStopPoint:1" version="1"/>
              <ToPointRef ref="TST:ScheduledStopPoint:2" version="1"/>
            </ServiceLink>
            <ServiceLink id="TST:ServiceLink:2" version="1">
              <gml:LineString gml:id="back"><gml:posList>60.4 5.33 60.39 5.32</gml:posList></gml:LineString>
              <FromPointRef ref="TST:ScheduledStopPoint:2" version="1"/>
              <ToPointRef ref="TST:ScheduledStopPoint:1" version="1"/>
            </ServiceLink>
          </serviceLinks>
          <journeyPatterns>
            <JourneyPattern id="TST:JourneyPattern:1" version="1">
              <pointsInSequence>
                <StopPointInJourneyPattern id="TST:Stop:1" version="1" order="1"><ScheduledStopPointRef ref="TST:ScheduledStopPoint:1" version="1"/></StopPointInJourneyPattern>
                <StopPointInJourneyPattern id="TST:Stop:2" version="1" order="2"><ScheduledStopPointRef ref="TST:ScheduledStopPoint:2" version="1"/></StopPointInJourneyPattern>
              </pointsInSequence>
            </JourneyPattern>
          </journeyPatterns>
        </ServiceFrame>
        <ServiceCalendarFrame id="TST:ServiceCalendarFrame:1" version="1">
          <dayTypes>
            <DayType id="TST:DayType:1" version="1"><properties><PropertyOfDay><DaysOfWeek>Monday Friday</DaysOfWeek></PropertyOfDay></properties></DayType>
          </dayTypes>
          <dayTypeAssignments>
            <DayTypeAssignment id="TST:DayTypeAssignment:1" version="1" order="1"><Date>2026-03-02</Date><DayTypeRef ref="TST:DayType:1" version="1"/></DayTypeAssignment>
            <DayTypeAssignment id="TST:DayTypeAssignment:1" version="1" order="2"><Date>2026-03-06</Date><DayTypeRef ref="TST:DayType:1" version="1"/></DayTypeAssignment>
          </dayTypeAssignments>
        </ServiceCalendarFrame>
        <TimetableFrame id="TST:TimetableFrame:1" version="1">
          <vehicleJourneys>
            <ServiceJourney id="TST:ServiceJourney:1" version="1">
              <JourneyDuration>PT20M</JourneyDuration>
              <dayTypes><DayTypeRef ref="TST:DayType:1" version="1"/></dayTypes>
              <JourneyPatternRef ref="TST:JourneyPattern:1" version="1"/>
              <LineRef ref="TST:Line:1" version="1"/>
              <passingTimes>
                <TimetabledPassingTime id="TST:Time:1" version="1">
                  <StopPointInJourneyPatternRef ref="TST:Stop:1" version="1"/>
                  <DepartureTime>23:50:00</DepartureTime>
                </TimetabledPassingTime>
                <TimetabledPassingTime id="TST:Time:2" version="1">
                  <StopPointInJourneyPatternRef ref="TST:Stop:2" version="1" order="2"/>
                  <ArrivalTime>00:10:00</ArrivalTime>
                  <ArrivalDayOffset>1</ArrivalDayOffset>
                </TimetabledPassingTime>
              </passingTimes>
            </ServiceJourney>
          </vehicleJourneys>
        </TimetableFrame>
      </frames>
    </CompositeFrame>
  </dataObjects>
</PublicationDelivery>
