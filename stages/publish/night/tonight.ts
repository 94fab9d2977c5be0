// Keeps the record of the night that this process is working on. It is written as the night starts, so that one which
// is killed has a record too. When the night ends, the report and the webhook are told.
import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { hostname, userInfo } from 'node:os';
import { asFailure, broken, type Failure } from '../../../base/failure.js';
import { tryLock } from '../../../base/files/lock.js';
import { osloMinute } from '../../../formats/avinor/flights.js';
import type { Invocation } from '../../../pipeline/invocation.js';
import { Ledger } from '../../../pipeline/ledger.js';
import { FILES } from '../../../pipeline/workspace.js';
import { NightFailed, PublishRefused } from '../../publish-refused.js';
import { learnLastDate } from '../last-date.js';
import { rewriteReportsIfFree } from '../report.js';
import { commandFor } from './advice.js';
import { holdIn } from './hold.js';
import {
  endedNights,
  isSuccess,
  isTrouble,
  killedNights,
  lastOutIn,
  lockOf,
  type NightRecord,
  saveNight,
} from './record.js';
import { tellWebhook } from './webhook.js';
import { described, type Night, reasonLines } from './wording.js';

/** The account that runs this command. A container may run under a number that has no name. */
export function whoIsHere(): string {
  try {
    return `${process.env.SUDO_USER ?? userInfo().username}@${hostname()}`;
  } catch {
    return `user ${process.getuid?.()}@${hostname()}`;
  }
}

export interface NightStart {
  kind: NightRecord['kind'];
  id?: string;
  by?: string;
  /** The words of the command that does this night again, and what that must allow. */
  words: string[];
  allow?: string[];
}

export class Tonight {
  private record: NightRecord;
  private ledger?: Ledger;
  private unlock?: () => void;

  constructor(
    private readonly invocation: Invocation,
    { kind, id = randomUUID(), by = whoIsHere(), words, allow }: NightStart,
  ) {
    this.record = {
      outcome: 'running',
      id,
      kind,
      by,
      startedAt: new Date().toISOString(),
      reasons: [],
      refusals: [],
      overruled: [],
      advice: 'When the cause is fixed, try again with:',
      command: commandFor(invocation, words, allow),
      lastOut: null,
    };
  }

  get id(): string {
    return this.record.id;
  }

  get by(): string {
    return this.record.by ?? '';
  }

  /** Neither a full disk nor a damaged report may change how the night ends, or keep the webhook from being told. */
  private async orWarn(what: string, work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.invocation.observer?.warn?.(`${what} ${asFailure(error).message}`);
    }
  }

  /** Records how far the night has come. It counts as a night from the first call on. */
  note(progress: Partial<NightRecord>): void {
    this.record = { ...this.record, ...progress };
    if (!this.ledger) {
      this.ledger = Ledger.open(this.invocation.workspace.ledger);
      this.record.lastOut = lastOutIn(this.ledger);
      this.unlock = tryLock(lockOf(this.ledger, this.id));
    }
    saveNight(this.ledger, this.record);
  }

  /** Notes how the night ends. Nothing is recorded until the work that `attend` was given is over. */
  conclude(ending: Partial<NightRecord>): void {
    this.record = { ...this.record, step: undefined, advice: undefined, command: undefined, ...ending };
  }

  /**
   * Does the night's work, which ends by calling `conclude` or by throwing. A night that was refused, held or failed is
   * thrown as a `NightFailed`. A mistake that is found before the first `note` is thrown as it is, and is no night.
   */
  async attend<Result>(work: () => Promise<Result>): Promise<{ night: Night; result: Result }> {
    let result: Result;
    try {
      result = await work();
    } catch (error) {
      if (!this.ledger) throw error;
      const failure = this.invocation.signal?.aborted ? broken('It was stopped by its caller.') : asFailure(error);
      throw new NightFailed(failure, await this.fail(failure));
    }
    const night = await this.end();
    if (!isTrouble(night)) return { night, result };
    const hold = night.outcome === 'held' && holdIn(this.ledger);
    const release = hold ? ['To release the hold:', `  ${hold.release}`] : [];
    throw new PublishRefused(['The delivery was not published:', ...reasonLines(night), ...release].join('\n'), night);
  }

  private fail({ message }: Failure): Promise<Night> {
    this.record = { ...this.record, outcome: 'failed', reasons: [message] };
    return this.end();
  }

  /** Ends a night whose own process has died, for the service that started it. */
  async endFor(failure: Failure): Promise<Night> {
    this.ledger = Ledger.open(this.invocation.workspace.ledger);
    const recorded = endedNights(this.ledger).find(({ id }) => id === this.id);
    if (recorded?.finishedAt) return described(recorded);
    this.record = recorded ?? this.record;
    return recorded?.outcome === 'published' || recorded?.step === 'notification' ? this.end() : this.fail(failure);
  }

  private async end(): Promise<Night> {
    const { invocation } = this;
    const ledger = this.ledger ?? Ledger.open(invocation.workspace.ledger);
    const unrecorded = 'The night could not be recorded.';
    let earlier: NightRecord[] = [];
    await this.orWarn("The last delivery's dates could not be read.", () => learnLastDate(invocation, ledger));
    await this.orWarn(unrecorded, async () => {
      await this.closeKilled(ledger);
      earlier = endedNights(ledger).filter(({ id }) => id !== this.id);
      this.record = {
        ...this.record,
        finishedAt: new Date().toISOString(),
        reasons: [...this.record.reasons, ...this.standingFailure(earlier)],
        digest: ledger.contents.files[FILES.delivery],
        lastOut: lastOutIn(ledger),
      };
      saveNight(ledger, this.record);
    });
    this.unlock?.();
    await this.orWarn(unrecorded, () => rmSync(lockOf(ledger, this.id), { force: true }));
    this.record.webhook = await tellWebhook(invocation, this.record, earlier);
    if (this.record.webhook) await this.orWarn(unrecorded, () => saveNight(ledger, this.record));
    await this.orWarn("The night's outcome could not be added to the report.", () => rewriteReportsIfFree(invocation));
    return described(this.record);
  }

  /** A night that was killed could not tell the webhook, so the next one does. */
  private async closeKilled(ledger: Ledger): Promise<void> {
    for (const night of killedNights(ledger).filter(({ id, finishedAt }) => id !== this.id && !finishedAt)) {
      saveNight(ledger, { ...night, webhook: await tellWebhook(this.invocation, night, []) });
      rmSync(lockOf(ledger, night.id), { force: true });
    }
  }

  /** To publish yesterday's delivery again must not hide that tonight's was never made. */
  private standingFailure(earlier: NightRecord[]): string[] {
    if (this.record.outcome !== 'unchanged' || this.record.kind !== 'publish') return [];
    const last = earlier.findLast((night) => isSuccess(night) || isTrouble(night));
    if (last?.outcome !== 'failed' || last.step === 'notification') return [];
    return [
      `Nothing new has gone out since the night of ${osloMinute(last.startedAt)} failed: ${last.reasons.join(' ')}`,
    ];
  }
}
