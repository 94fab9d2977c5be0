// The one owner of secrets. Code that reads a secret registers it here, and each message is passed through
// `withoutSecrets` before it is shown or stored. Data, such as a timetable or a query's rows, is never passed through.
//
// A password such as "test" cannot be hidden wherever it occurs: that would garble other text, and so give it away. So
// each secret has a reach. One that nothing else could be taken for is hidden in all messages, and any other only in
// the words of a server that we sent it to.
import { type Phrase, patternOf } from './pattern.js';

export interface Secret extends Phrase {
  reach: 'allMessages' | 'serversWords';
}

export const MASK = '***';

/** The patterns of the secrets that reach all messages, by their source. They last as long as the process. */
const registered = new Map<string, RegExp>();

export function registerSecrets(secrets: readonly Secret[]): void {
  for (const secret of secrets.filter(({ text, reach }) => text && reach === 'allMessages')) {
    const pattern = patternOf(secret, { mayBeCut: false });
    registered.set(pattern.source, pattern);
  }
}

/** `sent` is given if the text is a server's own words, and has the secrets that it got from us. */
export function withoutSecrets(text: string, sent: readonly Secret[] = []): string {
  const ofServer = sent.filter((secret) => secret.text).map((secret) => patternOf(secret, { mayBeCut: true }));
  // All are found before any is replaced, since one secret may overlap another or be what tells its place.
  const spans = [...registered.values(), ...ofServer]
    .flatMap((pattern) => [...text.matchAll(pattern)])
    .map((match) => ({ start: match.index, end: match.index + match[0].length }))
    .sort((a, b) => a.start - b.start);
  let shown = '';
  let hiddenUntil = 0;
  for (const { start, end } of spans) {
    if (start >= hiddenUntil) shown += text.slice(hiddenUntil, start) + MASK;
    hiddenUntil = Math.max(hiddenUntil, end);
  }
  return shown + text.slice(hiddenUntil);
}

/** How much of a server's words a message quotes. */
const LONGEST_QUOTE = 1000;

/** The rest is not searched for secrets, since a server may say megabytes. No secret in the quote goes on this far. */
const LONGEST_SEARCH = 20_000;

/** A server's words as a message may quote them. They are cut last, since half a secret is harder to find. */
export const quoteOf = (words: string, sent: readonly Secret[]): string =>
  withoutSecrets(words.slice(0, LONGEST_SEARCH), sent).slice(0, LONGEST_QUOTE);
