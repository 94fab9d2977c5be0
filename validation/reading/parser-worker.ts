// The thread of parser-thread.ts. It is sent the text of one document after another, part by part, with null after each
// document. It answers each message with a tape, and ends at the first fault.
import { on } from 'node:events';
import { type MessagePort, parentPort } from 'node:worker_threads';
import { parseXmlText } from '../../base/xml/parse.js';
import { Recorder } from '../../base/xml/tape.js';
import type { Parsed } from './parser-thread.js';
import { usualPassingTimes } from './passing-times.js';

const port = parentPort as MessagePort;
const messages = on(port, 'message');

function answer(recorder: Recorder, hasFault: boolean): void {
  const parsed: Parsed = { tape: recorder.takeTape(), hasFault };
  port.postMessage(parsed, [parsed.tape.numbers.buffer]);
}

async function* partsOfDocument(recorder: Recorder): AsyncGenerator<string> {
  for (;;) {
    const [text] = (await messages.next()).value as [string | null];
    if (text === null) return;
    yield text;
    answer(recorder, false);
  }
}

for (let hasFault = false; !hasFault; ) {
  const recorder = new Recorder();
  const handler = Object.assign(recorder, { records: usualPassingTimes(recorder, () => recorder.depth) });
  hasFault = await parseXmlText('', partsOfDocument(recorder), handler).then(
    () => false,
    () => true,
  );
  answer(recorder, hasFault);
}
