// Nights of the rule before publishing, on legs alone: no dump is read and no delivery written, so a night is quick.
import { onTestFinished } from 'vitest';
import { Database } from '../../base/database.js';
import { differences } from '../../stages/publish/checks/differences.js';
import { compareDeliveries, defineChecks } from '../../stages/publish/checks/tables.js';
import { lastAllowedIn } from '../../stages/publish/past.js';
import { addDays } from './feeds.js';
import { givenSettings } from './pipeline.js';

const nameOf = ({ kind, subject }) => `${kind}:${subject}`;

/** A leg is a row of published_legs, with its times as text. A night lists those from yesterday to `days` ahead. */
export async function ruleSite({ days = 6, set } = {}) {
  const database = await Database.open({ cores: 1 });
  onTestFinished(() => database.close());
  const { settings } = await givenSettings(set);
  await defineChecks(database, settings);
  const handful = settings['publish.handful'];
  let [allowed, refused] = [[], []];
  const publications = [];

  /** Gives the names of the refusals, as `--allow` takes them. With none the night is published, unless `isDry`. */
  async function night(date, legs, { allow = [], isDry = false, until = `${addDays(date, days)} 04:00` } = {}) {
    await database.run('truncate checks.terms; truncate checks.offered');
    await database.insert('memory.checks.terms', [
      { now: `${date} 04:00`, asked_until: until, min_reach: 0.8, last_allowed: lastAllowedIn(publications), handful },
    ]);
    await database.insert(
      'memory.checks.offered',
      legs.filter(({ departs_at }) => departs_at > addDays(date, -1) && departs_at < until),
    );
    await compareDeliveries(database);
    const allowedNow = allow.map((name) => name.toLowerCase());
    const found = await differences(database, { allowedNow, allowed, refused, handful });
    site.refusals = found.filter((refusal) => !refusal.isCarried && !allow.includes(nameOf(refusal)));
    if (isDry) return site.refusals.map(nameOf);

    const isRefused = site.refusals.length > 0;
    const publication = isRefused ? null : Date.parse(date) / 1000;
    await database.run(`
      delete from checks.kept where publication is null or publication < ${Date.parse(addDays(date, -35)) / 1000};
      insert into checks.kept by name select ${publication} as publication, * from checks.offered`);
    [allowed, refused] = isRefused ? [allowed, found] : [found, []];
    if (!isRefused) publications.push({ uploadedAt: date, overruled: found });
    return site.refusals.map(nameOf);
  }
  const site = { database, night, refusals: [] };
  return site;
}

const clock = (instant) => new Date(instant).toISOString().slice(0, 16).replace('T', ' ');
export const later = (time, minutes) => clock(Date.parse(`${time}Z`) + minutes * 60_000);
export const moved = (leg, minutes) => ({
  ...leg,
  departs_at: later(leg.departs_at, minutes),
  arrives_at: later(leg.arrives_at, minutes),
});
export const renumbered = (leg) => ({ ...leg, flight: `${leg.flight}9` });
export const dateOf = ({ departs_at }) => departs_at.slice(0, 10);
export const subjectsOf = ({ airline, origin, destination }) => ({
  network: 'network',
  airline,
  origin,
  destination,
  route: `${origin}-${destination}`,
});
