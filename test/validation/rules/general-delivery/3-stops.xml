<?xml version="1.0" encoding="UTF-8"?>
<!-- Synthetic. The stops are 11 km apart. -->
<PublicationDelivery xmlns="http://www.netex.org.uk/netex" xmlns:gml="http://www.opengis.net/gml/3.2" version="1.1">
<PublicationTimestamp>2026-01-01T00:00:00</PublicationTimestamp><ParticipantRef>TST</ParticipantRef>
<dataObjects><GeneralFrame id="tst:frame" version="any">
<FrameDefaults><DefaultLocale><TimeZone>Europe/Paris</TimeZone><DefaultLanguage>fr</DefaultLanguage></DefaultLocale></FrameDefaults><members>
<Quay id="tst:quayA" version="any"><Centroid><Location><Longitude>2.35</Longitude><Latitude>48.70</Latitude></Location></Centroid></Quay>
<StopPlace id="tst:placeA" version="any"><Name>A</Name><Centroid><Location><Longitude>2.35</Longitude><Latitude>48.70</Latitude></Location></Centroid><StopPlaceType>onstreetBus</StopPlaceType><quays><QuayRef ref="tst:quayA"/></quays></StopPlace>
<Quay id="tst:quayB" version="any"><Centroid><Location><Longitude>2.35</Longitude><Latitude>48.80</Latitude></Location></Centroid></Quay>
<StopPlace id="tst:placeB" version="any"><Name>B</Name><Centroid><Location><Longitude>2.35</Longitude><Latitude>48.80</Latitude></Location></Centroid><StopPlaceType>onstreetBus</StopPlaceType><quays><QuayRef ref="tst:quayB"/></quays></StopPlace>
<Quay id="tst:quayC" version="any"><Centroid><Location><Longitude>2.35</Longitude><Latitude>48.90</Latitude></Location></Centroid></Quay>
<StopPlace id="tst:placeC" version="any"><Name>C</Name><Centroid><Location><Longitude>2.35</Longitude><Latitude>48.90</Latitude></Location></Centroid><StopPlaceType>onstreetBus</StopPlaceType><quays><QuayRef ref="tst:quayC"/></quays></StopPlace>
</members></GeneralFrame></dataObjects></PublicationDelivery>
