import { fileOf } from './files.js';

// A synthetic move: BOO has the quay 2 up to 12 January 2026, and the quay 3 from the day after.

export const TRD = 'TRD,Trondheim,Trondheim lufthavn,airport,2,63.45,10.92,NSR:Quay:1,NSR:StopPlace:1,,';
export const OLD_BOO = 'BOO,Bodø,Bodø lufthavn,airport,2,67.27,14.37,NSR:Quay:2,NSR:StopPlace:2,,2026-01-12';
export const NEW_BOO = 'BOO,Bodø,Nye Bodø lufthavn,airport,2,67.26,14.37,NSR:Quay:3,NSR:StopPlace:3,13.01.2026,';

const HEADER = 'iata,short_name,name,kind,hub_rank,latitude,longitude,quay,stop_place,valid_from,valid_to';

export const airportsWith = (...rows) => fileOf([HEADER, ...rows].join('\n'), 'airports.csv');

export const movingAirports = () => airportsWith(TRD, OLD_BOO, NEW_BOO);

/** A stop place with one quay, which claims an airport. */
export function stopPlace(code, number, { from, to, version = 1, latitude = 67.2 } = {}) {
  const dates = `${from ? `<FromDate>${from}</FromDate>` : ''}${to ? `<ToDate>${to}</ToDate>` : ''}`;
  return `<StopPlace id="NSR:StopPlace:${number}" version="${version}">
    ${dates && `<ValidBetween>${dates}</ValidBetween>`}<Name>Place ${number}</Name>
    <quays><Quay id="NSR:Quay:${number}" version="1">
      <keyList><KeyValue><Key>imported-id</Key><Value>AVI:Quay:${code}</Value></KeyValue></keyList>
      <Centroid><Location><Longitude>14.37</Longitude><Latitude>${latitude}</Latitude></Location></Centroid>
    </Quay></quays></StopPlace>`;
}

/** A register that was exported on 1 January 2026. */
export const registerWith = (...stopPlaces) =>
  fileOf(
    `<PublicationDelivery xmlns="http://www.netex.org.uk/netex">
    <PublicationTimestamp>2026-01-01T00:00:00</PublicationTimestamp>
    <dataObjects><SiteFrame><stopPlaces>${stopPlaces.join('')}</stopPlaces></SiteFrame></dataObjects>
    </PublicationDelivery>`,
    'register.xml',
  );
