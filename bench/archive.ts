// Writes archives of dumps, on which a backfill can be measured.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addDays, DAY, MINUTE } from '../base/dates.js';
import { writeLegsAsDump } from '../formats/avinor/synthetic-dump.js';
import {
  type SyntheticLeg,
  type SyntheticPlan,
  seededRandom,
  syntheticLegs,
} from '../formats/avinor/synthetic-flights.js';

/**
 * Each night, one leg in this many is retimed and one is withdrawn. One more is cancelled, if it is within two weeks.
 */
const ONE_IN = 1000;

/**
 * Writes a synthetic dump for each of some nights, and gives the number of rows. Each dump has the plan's number of
 * days from its own date on, and differs a little from the one before.
 */
export function writeSyntheticArchive(folder: string, plan: SyntheticPlan, nights: number): number {
  const random = seededRandom(plan.seed);
  const legs = new Set<SyntheticLeg>(syntheticLegs({ ...plan, days: plan.days + nights }));
  let rows = 0;
  for (let night = 0; night < nights; night++) {
    const date = addDays(plan.from, night);
    const isListed = ({ departs }: SyntheticLeg): boolean =>
      departs >= Date.parse(date) && departs < Date.parse(date) + plan.days * DAY;
    for (const leg of [...legs].filter(isListed)) {
      const luck = Math.floor(random() * ONE_IN);
      if (luck === 0) Object.assign(leg, { departs: leg.departs + 5 * MINUTE, arrives: leg.arrives + 5 * MINUTE });
      if (luck === 1 && leg.departs < Date.parse(date) + 14 * DAY) leg.isCancelled = true;
      if (luck === 2) legs.delete(leg);
    }
    rows += writeLegsAsDump(join(folder, date), [...legs].filter(isListed), date);
  }
  return rows;
}

/**
 * Writes a folder of XML files several times over, each time with more of its rows left out, so that each dump has
 * changes.
 */
export function writeThinnedArchive(dump: string, folder: string, dumps: number): void {
  for (let index = 0; index < dumps; index++) {
    mkdirSync(join(folder, `dump-${index}`), { recursive: true });
    let row = 0;
    for (const name of readdirSync(dump)) {
      const text = readFileSync(join(dump, name), 'latin1').replace(/<flight [^>]*>.*?<\/flight>/gs, (flight) =>
        (row++ * 97) % ONE_IN < index ? '' : flight,
      );
      writeFileSync(join(folder, `dump-${index}`, name), text, 'latin1');
    }
  }
}
