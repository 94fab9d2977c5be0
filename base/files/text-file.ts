import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pipeline } from 'node:stream';
import type * as Sniffer from 'encoding-sniffer';
import { badInput, unreadable } from '../failure.js';
import { Utf8Survey } from './encoding.js';
import type { Member } from './member.js';

const MAX_MEGABYTES = 5;

/** It takes 50 ms to load, and many commands read no such file. */
const sniffer = (): typeof Sniffer => createRequire(import.meta.url)('encoding-sniffer');

/** The text of bytes that a person saved from an editor or a spreadsheet. `place` names them in a message. */
export const decodeText = (bytes: Buffer, place: string): string =>
  sniffer().decodeBuffer(bytes, { defaultEncoding: new Utf8Survey(place).add(bytes).add().encoding });

/** Reads a small file that a person saved from an editor or a spreadsheet. */
export function readTextFile(path: string, mostMegabytes = MAX_MEGABYTES): string {
  try {
    if (statSync(path).size > mostMegabytes * 2 ** 20) {
      throw badInput(`${path} is larger than the limit of ${mostMegabytes} MB for such a file.`);
    }
    return decodeText(readFileSync(path), path);
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** The same for a file of any size, in pieces. It is read twice, and `progress` is told how far that has come. */
export async function* streamText(member: Member, progress: (share: number) => void): AsyncGenerator<string> {
  let read = 0;
  async function* bytes(): AsyncGenerator<Buffer> {
    for await (const chunk of member.bytes()) {
      read += chunk.length;
      progress(read / (2 * member.size));
      yield chunk;
    }
  }
  const survey = new Utf8Survey(member.place);
  for await (const chunk of bytes()) survey.add(chunk);
  const { DecodeStream } = sniffer();
  yield* pipeline(bytes(), new DecodeStream({ defaultEncoding: survey.add().encoding }), () => {});
}
