import { readFileSync } from 'node:fs';
import { drop, put, swap } from './edits.js';

const NAMES = ['1-journeys.xml', '2-network.xml', '3-stops.xml'];
export const SOUND = Object.fromEntries(
  NAMES.map((name) => [name, readFileSync(new URL(`general-delivery/${name}`, import.meta.url), 'utf8')]),
);

/** Makes each edit in the first file that it changes. One that changes nothing is a mistake in the test. */
export function edited(...edits) {
  const files = { ...SOUND };
  for (const [index, edit] of edits.entries()) {
    const name = NAMES.find((each) => edit(files[each]) !== files[each]);
    if (!name) throw new Error(`Edit ${index} changed nothing.`);
    files[name] = edit(files[name]);
  }
  return files;
}

/** Adds objects to the first file. */
export const add = (xml) => swap('<members>', `<members>${xml}`);
export const between = (from, to) => `<FromDate>${from}T00:00:00</FromDate><ToDate>${to}T00:00:00</ToDate>`;
export const framesValid = (from, to) => swap('<members>', `<ValidBetween>${between(from, to)}</ValidBetween>$&`);
export const location = (latitude) =>
  `<Location><Longitude>2.35</Longitude><Latitude>${latitude}</Latitude></Location>`;
export const pastMidnight = [
  swap('08:00:00', '23:55:00'),
  swap('08:10:00', '00:10:00'),
  swap('08:12:00', '00:12:00'),
  swap('08:30:00', '00:30:00'),
];

/** For each rule that only the profile general has, a delivery that raises it and no other. */
export const GENERAL_FAULTS = {
  NOT_A_DELIVERY: edited(swap(/<PublicationDelivery (xmlns="[^"]*").*/s, '<ServiceFrame $1 id="tst:frame"/>')),
  AMBIGUOUS_ID: edited(add('<Operator id="tst:operator" version="any"><Name>Trams</Name></Operator>')),
  REUSED_ID: edited(
    add(['A', 'B'].map((text) => `<Notice id="tst:n" version="1"><Text>${text}</Text></Notice>`).join('')),
  ),
  REFERENCE_NOT_FOUND: edited(drop('Operator')),
  REFERENCE_TO_WRONG_TYPE: edited(swap('ref="tst:operator"', 'ref="tst:route"')),
  REFERENCE_IN_DOUBT: edited(swap('ref="tst:operator"', 'ref="tst:other" versionRef="1"')),
  REFERENCE_TO_OTHER_VERSION: edited(
    swap('id="tst:operator" version="any"', 'id="tst:operator" version="1"'),
    swap('ref="tst:operator"', '$& version="2"'),
  ),
  UNKNOWN_LOCALE: edited(swap('Europe/Paris', 'Europe/Lyon')),
  STOP_WITHOUT_NAME: edited(swap('<Name>B</Name>', ''), swap('id="tst:pointB" version="any">', '$&<Name>B</Name>')),
  STOP_PLACE_WITHOUT_TYPE: edited(drop('StopPlaceType')),
  UNUSED_STOP: edited(add('<StopPlace id="tst:placeD"><Name>D</Name><StopPlaceType>other</StopPlaceType></StopPlace>')),
  UNUSED_LINE: edited(
    add('<Line id="tst:line2"><Name>2</Name></Line><Network><members><LineRef ref="tst:line2"/></members></Network>'),
  ),
  JOURNEY_WITHOUT_DATE: edited(swap('1111100', '0000000')),
  JOURNEY_DATES_IN_DOUBT: edited(framesValid('2026-02-07', '2026-12-31')),
  JOURNEY_WITHOUT_TIMES: edited(drop('passingTimes')),
  TIME_ORDER_IN_DOUBT: edited(drop('FrameDefaults'), swap(/<Centroid>.*?<\/Centroid>/g, ''), swap('08:30', '07:30')),
  MISSING_DAY_OFFSET: edited(
    ...pastMidnight,
    swap('00:12:00</DepartureTime>', '$&<DepartureDayOffset>1</DepartureDayOffset>'),
  ),
  IMPOSSIBLE_POSITION: edited(swap(/2\.35(.*?)48\.70/, '0$10.0')),
  QUAY_FAR_FROM_STOP_PLACE: edited(swap('48.70', '48.71')),
  STOP_POINT_FAR_FROM_QUAY: edited(put(location(48.702), 'ScheduledStopPoint')),
  IMPOSSIBLE_SPEED: edited(swap('08:10:00', '08:01:00')),
};
