// The secrets of a request to Google. Its clients read the credentials and fetch the tokens themselves.
import { readFileSync } from 'node:fs';
import { secretsInPassword, secretsSentTo } from '../secrets/parts.js';
import type { Secret } from '../secrets/registry.js';

const SECRET_FIELD = /"(?:private_key|client_secret|refresh_token)"\s*:\s*"([^"]*)/g;

/** We never hold the tokens, so they are known by their form: after "Bearer", an access token, or a signed one (JWT). */
const TOKEN = /(?<=\bBearer(?: |%20))[\w.~+/=-]{8,}|ya29\.[\w.-]+|eyJ[\w-]+\.[\w.-]+/g;

/** The file is searched and not parsed, since it is a damaged one that the client's error quotes. */
function secretsInKeyFile(path: string): Secret[] {
  try {
    const values = [...readFileSync(path, 'utf8').matchAll(SECRET_FIELD)].map(([, value = '']) => value);
    const lines = values.flatMap((value) => value.split(/\\n|\n/)).filter((line) => !line.startsWith('-----'));
    return lines.flatMap(secretsInPassword);
  } catch {
    // The client says what is wrong with a file that cannot be read.
    return [];
  }
}

/** `words` is the error that the request ended with. */
export function secretsSentToGoogle(
  { keyFilename, apiEndpoint }: { keyFilename?: string; apiEndpoint?: string },
  words: string,
): Secret[] {
  const keyFile = keyFilename ?? process.env.GOOGLE_APPLICATION_CREDENTIALS;
  return [
    ...(keyFile ? secretsInKeyFile(keyFile) : []),
    ...secretsSentTo(apiEndpoint ?? process.env.STORAGE_EMULATOR_HOST ?? ''),
    ...[...new Set(words.match(TOKEN))].flatMap(secretsInPassword),
  ];
}
