// Writes synthetic legs as a dump of the scheduled feed, for the sample, the tests and the benchmark.
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { element, field, type XmlElement } from '../../base/xml/builder.js';
import { xmlFragment } from '../../base/xml/writer.js';
import { type SyntheticLeg, type SyntheticPlan, syntheticLegs } from './synthetic-flights.js';

export const SAMPLE: SyntheticPlan = { seed: 1, from: '2030-03-27', days: 7, flights: 20 };

/** How many characters of a file are held in memory before they are written. */
const MOST_UNWRITTEN = 2 ** 18;

const iso = (time: number): string => new Date(time).toISOString();

const JET = { type: '73H', configuration: 'Y186VVY186' };
const SMALLER_AIRCRAFT: Record<string, typeof JET> = {
  WF: { type: 'DH1', configuration: 'Y39' },
  LTR: { type: 'AGH', configuration: 'Y15' },
};

function scheduledRow(leg: SyntheticLeg, id: number): XmlElement {
  const aircraft = SMALLER_AIRCRAFT[leg.airline] ?? JET;
  return element(
    'flight',
    { id },
    field('airline.designator', leg.airline),
    field('flight.number', leg.number),
    field('date.of.operation', `${iso(leg.departs).slice(0, 10)}Z`),
    field('departure.station', leg.origin),
    field('std', `${iso(leg.departs).slice(11, 19)}Z`),
    field('arrival.station', leg.destination),
    field('sta', `${iso(leg.arrives).slice(11, 19)}Z`),
    field('aircraft.configuration', aircraft.configuration),
    field('aircraft.type', aircraft.type),
    field('service.type', leg.serviceType),
    field('cancelled', leg.isCancelled ? 'C' : null),
    field('route', leg.stops.join('-')),
    field('creation', 'SSM'),
  );
}

/**
 * Writes a synthetic dump, with a file for each airport unless `singleFile` names one, and gives its number of rows.
 */
export const writeSyntheticDump = (folder: string, plan: SyntheticPlan, singleFile?: string): number =>
  writeLegsAsDump(folder, syntheticLegs(plan), plan.from, singleFile);

/** Writes any legs in that way, as a dump that was fetched early on `date`. */
export function writeLegsAsDump(
  folder: string,
  legs: Iterable<SyntheticLeg>,
  date: string,
  singleFile?: string,
): number {
  mkdirSync(folder, { recursive: true });
  const unwritten = new Map<string, string>();
  let rows = 0;
  for (const leg of legs) {
    const path = join(folder, singleFile ?? `${leg.origin}.xml`);
    let xml = unwritten.get(path);
    if (xml === undefined) {
      writeFileSync(path, '');
      xml = `<?xml version="1.0" encoding="iso-8859-1"?>\n<flights airport="${leg.origin}" time="${date}T03:00:00Z" synthetic="true">\n`;
    }
    xml += xmlFragment(scheduledRow(leg, ++rows));
    const isLong = xml.length > MOST_UNWRITTEN;
    if (isLong) appendFileSync(path, xml);
    unwritten.set(path, isLong ? '' : xml);
  }
  for (const [path, xml] of unwritten) appendFileSync(path, `${xml}</flights>\n`);
  return rows;
}
