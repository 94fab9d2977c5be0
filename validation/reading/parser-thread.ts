// Parses a large file on another thread, a little ahead of this one, which is then free for the rules. The handler gets
// the very calls that `parseXmlText` would make, from the tapes that the other thread records.
import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { broken, messageOf } from '../../base/failure.js';
import { packagePath } from '../../base/package.js';
import { parseXmlText, type XmlHandler } from '../../base/xml/parse.js';
import { Player, type Tape } from '../../base/xml/tape.js';

/** The answer to one part of a text. If the part has a fault, the tape has all that comes before that. */
export interface Parsed {
  tape: Tape;
  hasFault: boolean;
}

/** How many parts of the text the parser may be ahead. */
const PARTS_AHEAD = 24;

interface Running {
  worker: Worker;
  answers: AsyncIterator<Parsed[]>;
}

function start(): Running {
  const worker = new Worker(packagePath('dist/validation/reading/parser-worker.js'), { execArgv: [] });
  return { worker, answers: on(worker, 'message', { close: ['exit'] }) };
}

/** The parts of a text with null after them, each some time after it has been given to `send`. */
async function* sentAhead(
  parts: AsyncIterable<string>,
  send: (text: string | null) => void,
): AsyncGenerator<string | null> {
  const sent: string[] = [];
  try {
    for await (const text of parts) {
      send(text);
      if (sent.push(text) > PARTS_AHEAD) yield sent.shift() as string;
    }
  } catch (error) {
    // The text before a fault in the bytes may have a fault of its own, which comes first.
    yield* sent;
    throw error;
  }
  send(null);
  yield* [...sent, null];
}

async function nextAnswer(place: string, { answers }: Running): Promise<Parsed> {
  const stopped = (cause: string): Error =>
    broken(`${place} could not be checked, since the parser's thread stopped (${cause}). Try again.`);
  const { value, done } = await answers.next().catch((error: unknown) => Promise.reject(stopped(messageOf(error))));
  if (done) throw stopped('it gave no reason');
  return value[0] as Parsed;
}

/** Only this thread's handler `knows` the names that tell where a fault is, so the text is parsed again for its message. */
async function throwFault(place: string, parts: AsyncIterable<string>, { knows }: XmlHandler): Promise<never> {
  await parseXmlText(place, parts, { open(): void {}, close(): void {}, knows });
  throw broken(`${place} could not be parsed, though it has no fault now. If it was being written, try again.`);
}

export class ParserThread {
  private running?: Running;

  /** `partsOf` gives the text from its start, each time that it is called. */
  async parse(place: string, partsOf: () => AsyncIterable<string>, handler: XmlHandler): Promise<void> {
    this.running ??= start();
    const { running } = this;
    const player = new Player(handler);
    try {
      for await (const text of sentAhead(partsOf(), (part) => running.worker.postMessage(part))) {
        const { tape, hasFault } = await nextAnswer(place, running);
        if (text !== null) await handler.read?.(text);
        player.play(tape);
        if (hasFault) await throwFault(place, partsOf(), handler);
      }
    } catch (error) {
      // The thread is in the middle of this document, so the next one needs a new thread.
      await this.close();
      throw error;
    }
  }

  async close(): Promise<void> {
    const { running } = this;
    this.running = undefined;
    await running?.worker.terminate();
  }
}
