import { inspect } from 'node:util';
import { quoteOf, type Secret, withoutSecrets } from './secrets/registry.js';

/**
 * The exit statuses: the data failed a check, the input or the arguments are wrong, or the machine or rutefly broke.
 */
export const EXIT = { checkFailed: 1, badInput: 2, broken: 3 } as const;
export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];

/** An expected failure: its message says what, where and what to do, and is shown without a stack trace. */
export class Failure extends Error {
  /** Set if the same call may succeed later, once other work has let go of the workspace. */
  reason?: 'busy';

  constructor(
    readonly status: ExitStatus,
    message: string,
  ) {
    super(withoutSecrets(message));
    this.name = new.target.name;
  }

  get kind(): keyof typeof EXIT {
    if (this.status === EXIT.checkFailed) return 'checkFailed';
    return this.status === EXIT.badInput ? 'badInput' : 'broken';
  }
}

export const checkFailed = (message: string): Failure => new Failure(EXIT.checkFailed, message);
export const badInput = (message: string): Failure => new Failure(EXIT.badInput, message);
export const broken = (message: string): Failure => new Failure(EXIT.broken, message);

/** A later release stored this file, so this release must neither read nor replace it. */
export class NewerFormat extends Failure {}

export const newerFormat = (path: string, found: number, known: number): Failure =>
  new NewerFormat(
    EXIT.badInput,
    `${path} has format ${found}, and this rutefly reads up to ${known}.\nUpgrade rutefly, or use another workspace.`,
  );

/**
 * An error that a server has reported in its answer. The reader of the answer does not know what the server was sent,
 * so it keeps the server's words apart from its own, and whoever asked gives `hiding` the request's secrets.
 */
export class ServerSays extends Error {
  readonly #ours: string;
  readonly #words: string;

  constructor(ours: string, words: string, sent: readonly Secret[] = []) {
    super(`${ours} (${quoteOf(words, sent)})`);
    this.#ours = ours;
    this.#words = words;
  }

  hiding = (sent: readonly Secret[]): ServerSays => new ServerSays(this.#ours, this.#words, sent);
}

export const messageOf = (error: unknown): string =>
  withoutSecrets(error instanceof Error ? error.message : String(error));

/** An error may hold the request that failed, and a program that logs a failure prints its cause too. */
function withoutSecretsInside(error: unknown): unknown {
  const whole = inspect(error, { depth: 6, maxStringLength: null });
  if (withoutSecrets(whole) === whole) return error;
  const stack = error instanceof Error ? error.stack : undefined;
  return Object.assign(new Error(messageOf(error)), stack && { stack: withoutSecrets(stack) });
}

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such file or folder',
  EACCES: 'permission is denied',
  EISDIR: 'it is a folder',
};

/** Blames a file that the user named for an error met while reading it. */
export function unreadable(path: string, error: unknown): Failure {
  if (error instanceof Failure) return error;
  const problem = FILE_PROBLEMS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
  return badInput(`Cannot read ${path}: ${problem}.`);
}

/**
 * Our SQL refuses bad input with DuckDB's `error('…')`. This turns that into a failure, and leaves other errors alone.
 */
export function refusalIn(error: unknown): unknown {
  const [, refusal] = /^Invalid Input Error: (.*)/s.exec(messageOf(error)) ?? [];
  return refusal ? badInput(refusal) : error;
}

export const isDiskFull = (message: string): boolean =>
  /ENOSPC|EDQUOT|EFBIG|No space left|quota exceeded|File too large|max_temp_directory_size|failed to offload/i.test(
    message,
  );

/** Gives any error an exit status and a message fit for the user. */
export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  const [message = ''] = messageOf(error).split('\n');
  if (isDiskFull(message)) {
    return broken(`The disk is full (${message}).\nFree some space and try again.`);
  }
  if (/EROFS|EACCES|EPERM|Read-only file system|Permission denied/i.test(message)) {
    return broken(`Cannot write (${message}).\nChoose a place that you may write to.`);
  }
  if (/Out of Memory Error/.test(message))
    return broken(
      `DuckDB ran out of memory (${message}).\nGive it more with the setting memoryLimit, as in --set memoryLimit=2GB.`,
    );
  if (/Corrupt database file/.test(message))
    return badInput(`A store is damaged (${message}).\nRebuild it with: rutefly run DUMP`);
  const failure = broken(`rutefly failed: ${message}\nRun it again with DEBUG=rutefly to see where.`);
  failure.cause = withoutSecretsInside(error);
  return failure;
}
