import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { EXIT, Failure } from '../base/failure.js';
import type { Ledger } from './ledger.js';

const RENEW_EVERY_MS = 10_000;
const LAPSES_AFTER_MS = 120_000;
const HAS_PROC = existsSync('/proc/self/ns/pid');

interface Holder {
  token: string;
  pid: number;
  /** Where the pid has a meaning: a host and, on Linux, a container. */
  machine: string;
  birth: string | null;
  since: string;
  renewedAt: number;
}

/** Another live process has the claim. */
export class Busy extends Failure {
  constructor(message: string) {
    super(EXIT.badInput, message);
  }
}

const thisMachine = (): string => `${hostname()} ${HAS_PROC ? readlinkSync('/proc/self/ns/pid') : ''}`.trim();

/** Tells a process from a later one with its pid, where the system can; null if it is dead. */
function birthOf(pid: number): string | null {
  try {
    if (!HAS_PROC) return String(process.kill(pid, 0));
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)?.split(' ') ?? [];
    return fields[0] === 'Z' ? null : (fields[19] ?? null);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM' ? 'true' : null;
  }
}

function isLive(holder: Holder): boolean {
  const isRenewed = Date.now() - holder.renewedAt < LAPSES_AFTER_MS;
  if (holder.machine !== thisMachine()) return isRenewed;
  return birthOf(holder.pid) === holder.birth && (HAS_PROC || isRenewed);
}

export function liveHolder(ledger: Ledger, name: string): Holder | undefined {
  const holder = ledger.get<Holder>(`claim/${name}`);
  return holder && isLive(holder) ? holder : undefined;
}

/** The right of one process at a time to do a kind of work. It lapses when the process dies. */
export class Claim {
  private readonly token = randomUUID();
  private readonly key: string;
  private readonly renewal: NodeJS.Timeout;

  constructor(
    private readonly ledger: Ledger,
    name: string,
    place: string,
  ) {
    this.key = `claim/${name}`;
    const holder = { token: this.token, pid: process.pid, machine: thisMachine(), birth: birthOf(process.pid) };
    const mine = { ...holder, since: new Date().toISOString() };
    ledger.exclusively(() => {
      const other = liveHolder(ledger, name);
      if (other) {
        throw new Busy(
          `Another ${name} is using ${place} (process ${other.pid}, since ${other.since}).\nWait for it to end, or use another workspace.`,
        );
      }
      ledger.put(this.key, { ...mine, renewedAt: Date.now() });
    });
    const renew = (): void => this.ifHeld(() => ledger.put(this.key, { ...mine, renewedAt: Date.now() }));
    this.renewal = setInterval(renew, RENEW_EVERY_MS).unref();
  }

  private get isHeld(): boolean {
    return this.ledger.get<Holder>(this.key)?.token === this.token;
  }

  private ifHeld(work: () => void): void {
    try {
      this.ledger.exclusively(() => {
        if (this.isHeld) work();
      });
    } catch {
      // On a full disk the claim is left to lapse, and the work itself reports the cause.
    }
  }

  /** Runs `work` on the ledger, unless the claim lapsed while this process was suspended. */
  whileHeld(work: () => void): void {
    this.ledger.exclusively(() => {
      if (!this.isHeld) throw new Busy('Another process took over the workspace while this one was suspended.');
      work();
    });
  }

  release(): void {
    clearInterval(this.renewal);
    this.ifHeld(() => this.ledger.remove(this.key));
  }
}
