// Says which parts of a password, an address or a header are secret, in each form in which they are sent.
import { unescape as unescaped } from 'node:querystring';
import { type Secret, withoutSecrets } from './registry.js';

/** The name of a parameter, header or cookie that holds a secret. */
const SECRET_NAME = /key|token|secret|pass|pwd|auth(?!ority)|sig|session|credential/i;

const ORDINARY_WORDS =
  'api|avinor|data|et|feeds?|gtfs|json|pb|positions|realtime|rest|rt|scheduled|siri|sm|status|trip|updates|v\\d|vehicle|vm|xml';

/** A part of a path such as `XmlFeed`, `v1.0` or `trip-updates.pb`. Any other may be a key. */
const ORDINARY_SEGMENT = new RegExp(`^(?:${ORDINARY_WORDS}|\\.\\d|[-_.])*$`, 'i');

const ADDRESS = /^(?<scheme>\w+:\/\/)?(?:(?<login>[^/?#]*)@)?(?<host>[^/?#]*)(?<path>[^?#]*)(?:\?(?<query>.*))?/s;

/** An address that cannot be read may have a password with a /, ? or # in it. Its login then ends at the last @. */
const MISTYPED_ADDRESS = new RegExp(ADDRESS.source.replace(/(?<=<login>)[^)]*/, '.*'), 's');

/** Whether a text has a long run of both letters and digits, as a generated key has and a name or a date has not. */
const looksGenerated = (text: string): boolean =>
  (text.replaceAll('-', '').match(/[a-z\d]{12,}/gi) ?? []).some((run) => /\d/.test(run) && /[a-z]/i.test(run));

/** Whether other text is most unlikely to have it. */
const isUnmistakable = (text: string): boolean =>
  text.length >= 20 || (text.length >= 12 && /\d/.test(text) && /[a-z]/i.test(text));

/** A password or token. */
export const secretsInPassword = (text: string): Secret[] => [
  { text, reach: isUnmistakable(text) ? 'allMessages' : 'serversWords' },
];

/** A value that may be a key, or may be as harmless as the `json` of `format=json`. */
function secretsInDoubtful(text: string): Secret[] {
  if (looksGenerated(text)) return secretsInPassword(text);
  return text.length > 3 ? [{ text, reach: 'serversWords' }] : [];
}

/** A parameter, a cookie or a header. `label` is what stands before its value, such as `apikey=`. */
function secretsInNamed(label: string, value: string): Secret[] {
  const isSecret = SECRET_NAME.test(label);
  return [
    { text: value, after: label, reach: isSecret ? 'allMessages' : 'serversWords' },
    ...(isSecret ? secretsInPassword(value) : secretsInDoubtful(value)),
  ];
}

/** What follows "Basic" in the header that a login is sent as. `login` is USER:PASSWORD as it stands in an address. */
export const basicToken = (login: string): string => Buffer.from(unescaped(login)).toString('base64');

/** A user without a password is a token. */
function secretsInLogin(user: string, password: string): Secret[] {
  const text = password || user;
  const token = basicToken(`${user}:${password}`);
  return [
    { text, after: password ? `${user}:` : '//', before: '@', reach: 'allMessages' },
    ...secretsInPassword(text),
    { text: token, after: 'Basic ', reach: 'allMessages' },
    ...secretsInPassword(token),
    ...secretsInPassword(token.replace(/=+$/, '')),
  ];
}

/** An address holds its secrets with percent signs, and a server may quote them without. */
const withUnescaped = (secrets: Secret[]): Secret[] =>
  secrets.flatMap((secret) => {
    const plain = { ...secret, text: unescaped(secret.text), after: secret.after && unescaped(secret.after) };
    return plain.text === secret.text && plain.after === secret.after ? secret : [secret, plain];
  });

/** `reachInPlace` is for the parts of the path and the query, where they follow the rest of the address. */
function partsOfAddress(address: string, reachInPlace: Secret['reach']): Secret[] {
  const form = URL.canParse(address) ? ADDRESS : MISTYPED_ADDRESS;
  const { scheme = '', login, host = '', path = '', query = '' } = form.exec(address)?.groups ?? {};
  // PostgreSQL's address names a user and a database, which messages must be able to name.
  const isDatabase = /^postgres/i.test(scheme);
  const [user = '', ...rest] = login?.split(':') ?? [];
  const password = rest.join(':');
  const secrets = password || (user && !isDatabase) ? secretsInLogin(user, password) : [];

  let soFar = host;
  for (const segment of path.split('/').slice(1)) {
    soFar += '/';
    if (!isDatabase && !ORDINARY_SEGMENT.test(segment))
      secrets.push(
        { text: segment, after: soFar, reach: reachInPlace },
        { text: segment, after: '/', reach: 'serversWords' },
        ...secretsInDoubtful(segment),
      );
    soFar += segment;
  }
  soFar += '?';
  for (const pair of query.split('&')) {
    const label = pair.slice(0, pair.indexOf('=') + 1);
    const value = pair.slice(label.length);
    if (!isDatabase || label.endsWith('password='))
      secrets.push({ text: value, after: soFar + label, reach: reachInPlace }, ...secretsInNamed(label || '?', value));
    soFar += `${pair}&`;
  }
  return withUnescaped(secrets);
}

/** A key may be anywhere in an address but its host. */
export const secretsInAddress = (address: string): Secret[] => partsOfAddress(address, 'allMessages');

/** The whole value, and its parts: the token after "Bearer", each cookie, and the password in a Basic login. */
export function secretsInHeader(name: string, value: string): Secret[] {
  const secrets = secretsInNamed(`${name}: `, value);
  const [, scheme, token = ''] = /^(\w+) +(\S+)$/.exec(value) ?? [];
  if (scheme) secrets.push(...(SECRET_NAME.test(name) ? secretsInPassword(token) : secretsInDoubtful(token)));
  if (scheme?.toLowerCase() === 'basic') {
    const [user = '', ...rest] = Buffer.from(token, 'base64').toString().split(':');
    secrets.push(...secretsInPassword(rest.join(':') || user));
  }
  for (const [, label = '', inQuotes, bare = ''] of value.matchAll(/([\w.-]+=)(?:"([^"]*)"|([^\s;,=][^\s;,]*))/g))
    secrets.push(...secretsInNamed(label, inQuotes ?? bare));
  return withUnescaped(secrets);
}

/** The logins of the proxies that the environment names. */
export const secretsOfProxies = (): Secret[] =>
  Object.entries(process.env).flatMap(([name, address]) =>
    address && /^(https?|grpc)_proxy$/i.test(name) ? secretsInAddress(address) : [],
  );

/** All that a request to an address with these headers gives away. */
export const secretsSentTo = (address: string, headers: Record<string, string> = {}): Secret[] => [
  ...secretsInAddress(address),
  ...Object.entries(headers).flatMap(([name, value]) => secretsInHeader(name, value)),
  ...secretsOfProxies(),
];

/**
 * A word of the command line, or an option of the library. An address that is typed in the wrong place is quoted in the
 * message that says so, and so is a password in PostgreSQL's other form of address, `host=… password=…`.
 */
export function secretsInArgument(word: string): Secret[] {
  const [, address] = /^(?:[\w.-]+[=: ])*((?:https?|mqtts?|wss?|postgres(?:ql)?):\/\/.*)/is.exec(word) ?? [];
  // It may as well be a public address, such as an authority's, which other messages must show whole.
  if (address) return partsOfAddress(address, 'serversWords');
  return [...word.matchAll(/(?:^|\s)(\w*password=)('[^']*'|\S+)/gi)].flatMap(([, label = '', value = '']) =>
    secretsInNamed(label, value),
  );
}

/** Hides secrets in our own copy of an address or an argument, where each still stands in its place. */
export const withoutPlaced = (text: string, secrets: readonly Secret[]): string =>
  withoutSecrets(
    text,
    secrets.filter(({ after }) => after),
  );
