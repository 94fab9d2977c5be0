// The ledger's record of how each night ended. A night is one attempt to bring travellers a timetable: a job of the
// service, `run --publish`, `publish` or a rollback. Everything that tells of a night reads it here.
import { join } from 'node:path';
import { isLocked } from '../../../base/files/lock.js';
import type { Ledger } from '../../../pipeline/ledger.js';
import { hasGoneOut, lastPublications, type Publication, unconfirmed } from '../publications.js';
import type { Refusal } from '../refusals.js';

/** `unchanged` is a delivery that had already gone out, and `built` a job of a service with nowhere to publish to. */
export const OUTCOMES = ['published', 'unchanged', 'built', 'refused', 'held', 'failed'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Overruling {
  /** The refusal, as `--allow` names it. */
  allow: string;
  message: string;
  by: string;
  /** Set if it was allowed on an earlier night, and not by this night's command. */
  isEarlier?: boolean;
}

/** The delivery that last went out. */
export type LastOut = Pick<Publication, 'location' | 'uploadedAt' | 'lastDate' | 'isUnconfirmed'>;

export interface NightRecord {
  outcome: Outcome | 'running';
  /** It is also the correlation id of the night's upload. */
  id: string;
  kind: 'service' | 'run' | 'publish' | 'rollback';
  /** Who started it, if that is known. */
  by?: string;
  startedAt: string;
  /** Unset while it runs, and if it was killed. */
  finishedAt?: string;
  /** Where it is, or where it failed: `fetch`, `build` or a stage, `checks`, `upload` or `notification`. */
  step?: string;
  reasons: string[];
  refusals: Refusal[];
  overruled: Overruling[];
  /** What to do about it. `command` completes it, if one command does it. */
  advice?: string;
  command?: string;
  dump?: string;
  /** The digest of the delivery that the workspace had when it ended. */
  digest?: string;
  /** What travellers had when it ended. Null if nothing had ever gone out. */
  lastOut: LastOut | null;
  /** `told`, or why the webhook could not be. Unset if none was called. */
  webhook?: string;
}

export const isTrouble = ({ outcome }: NightRecord): boolean => ['refused', 'held', 'failed'].includes(outcome);

/** A `publish` of a delivery that is out already shows nothing about the nightly job, and neither does a rollback. */
export const isSuccess = ({ outcome, kind }: NightRecord): boolean =>
  kind !== 'rollback' &&
  (outcome === 'published' || outcome === 'built' || (outcome === 'unchanged' && kind !== 'publish'));

/** A night's process holds this lock for as long as it lives. */
export const lockOf = (ledger: Ledger, id: string): string => join(ledger.folder, `night-${id}.lock`);

/** A night starts before the workspace is claimed, so its record is written under the ledger's own lock. */
export const saveNight = (ledger: Ledger, night: NightRecord): void =>
  ledger.exclusively(() => ledger.append('nights', { [night.id]: night }));

function asLastOut({ location, uploadedAt, lastDate, isUnconfirmed }: Publication): LastOut {
  return { location, uploadedAt, lastDate, isUnconfirmed };
}

export function lastOutIn(ledger?: Ledger): LastOut | null {
  const last = lastPublications(ledger).find(hasGoneOut);
  return last ? asLastOut(last) : null;
}

/** How a night ended whose process died. It may have got its delivery out first. */
function asKilled(night: NightRecord, publications: Publication[]): NightRecord {
  const sent = publications.find((publication) => publication.nightId === night.id && hasGoneOut(publication));
  if (!sent) return { ...night, outcome: 'failed', reasons: ['It was killed before it ended.'] };
  const ended = { ...night, advice: undefined, command: undefined, lastOut: asLastOut(sent) };
  if (sent.isUnconfirmed) return { ...ended, outcome: 'failed', reasons: [unconfirmed(sent)] };
  return { ...ended, outcome: 'published', step: undefined };
}

/** What the service of rutefly 0.1.0 kept of its last job, and of its last good one. */
interface OldJob {
  correlationId: string;
  outcome: Outcome;
  finishedAt: string;
  refusals?: Refusal[];
  error?: string;
}

/** The nights from before this record was kept, as far as the publications and the service's last jobs tell them. */
function earlierNights(ledger: Ledger, publications: Publication[]): NightRecord[] {
  const out = publications.filter(hasGoneOut);
  const nights = new Map<string, NightRecord>();
  for (const publication of out.filter(({ nightId }) => !nightId)) {
    const { correlationId: id, uploadedAt, withdraws, overruled, digest } = publication;
    nights.set(id, {
      outcome: 'published',
      id,
      kind: withdraws ? 'rollback' : 'publish',
      startedAt: uploadedAt,
      finishedAt: uploadedAt,
      reasons: [],
      refusals: [],
      overruled: overruled.map(({ allow, kind, message }) => ({ allow: allow ?? kind, message, by: 'unknown' })),
      digest,
      lastOut: asLastOut(publication),
    });
  }
  for (const job of ['last-successful-job', 'last-job'].flatMap((name) => ledger.get<OldJob>(name) ?? [])) {
    const { correlationId: id, outcome, finishedAt, refusals = [], error } = job;
    const last = out.find(({ uploadedAt }) => uploadedAt <= finishedAt);
    nights.set(id, {
      outcome,
      id,
      kind: 'service',
      startedAt: finishedAt,
      finishedAt,
      reasons: error ? [error] : [],
      refusals,
      overruled: nights.get(id)?.overruled ?? [],
      digest: nights.get(id)?.digest,
      lastOut: last ? asLastOut(last) : null,
    });
  }
  return [...nights.values()].sort((a, b) => a.startedAt.localeCompare(b.startedAt));
}

/** The nights that are recorded as running, and whose processes are gone, as they ended. */
export function killedNights(ledger: Ledger, recorded = ledger.list<NightRecord>('nights')): NightRecord[] {
  const silent = [...recorded.values()].filter(
    ({ id, outcome }) => outcome === 'running' && !isLocked(lockOf(ledger, id)),
  );
  if (silent.length === 0) return [];
  // One may have ended by itself just before its lock was looked at, so the records are read again.
  const again = ledger.list<NightRecord>('nights');
  const publications = lastPublications(ledger);
  return silent
    .flatMap(({ id }) => again.get(id) ?? [])
    .map((night) => (night.outcome === 'running' ? asKilled(night, publications) : night));
}

/** Every night, in the order that they ended. Any that still runs has the place of its start. */
export function nightsIn(ledger?: Ledger): NightRecord[] {
  if (!ledger) return [];
  const recorded = ledger.list<NightRecord>('nights');
  for (const night of killedNights(ledger, recorded)) recorded.set(night.id, night);
  const timeOf = ({ finishedAt, startedAt }: NightRecord): string => finishedAt ?? startedAt;
  const inOrder = [...recorded.values()].sort((a, b) => timeOf(a).localeCompare(timeOf(b)));
  return [...earlierNights(ledger, lastPublications(ledger)), ...inOrder];
}

export const endedNights = (ledger?: Ledger): NightRecord[] =>
  nightsIn(ledger).filter(({ outcome }) => outcome !== 'running');
