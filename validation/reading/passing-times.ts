import { type Attributes, type Cursor, NO_ATTRIBUTES, type Records, type XmlHandler } from '../../base/xml/parse.js';

// Passing times are most of a timetable's bytes. Those of the usual form are read past the parser, to the same effect.

const [PASSING_TIME, STOP] = ['TimetabledPassingTime', 'StopPointInJourneyPatternRef'];
const TIMES = ['ArrivalTime', 'ArrivalDayOffset', 'DepartureTime', 'DepartureDayOffset'];

const SPACE = String.raw`(?:\r?\n)?[ \t]*`;
/** ASCII that needs no escape. */
const VALUE = `"([ !#-%'-;=-~]*)"`;
/** Four groups: the version and the other value, or the same the other way round. */
const withVersion = (name: string): string =>
  `(?: version=${VALUE} ${name}=${VALUE}| ${name}=${VALUE} version=${VALUE})`;

const USUAL = new RegExp(
  `${SPACE}<${PASSING_TIME}${withVersion('id')}>(${SPACE})<${STOP}${withVersion('ref')}( ?/>)` +
    TIMES.map((name) => String.raw`(?:(${SPACE})<${name}>([\d:]+)</${name}>)?`).join('') +
    `(${SPACE})</${PASSING_TIME}>`,
  'y',
);
const [ID_GROUP, STOP_SPACE_GROUP, REF_GROUP, STOP_END_GROUP, TIMES_GROUP, END_SPACE_GROUP] = [1, 5, 6, 10, 11, 19];
const ATTRIBUTE_MARKS = ' ="" version=""'.length;

/** `depth` gives that of the next element. */
export function usualPassingTimes(handler: Pick<XmlHandler, 'open' | 'close'>, depth: () => number): Records {
  const at: Cursor = { line: 0, column: 0, position: 0 };
  function pass(characters: number, space = ''): Cursor {
    const lineStart = space.charCodeAt(0) === 10 ? 1 : space.charCodeAt(0) === 13 ? 2 : 0;
    at.position += space.length + characters;
    at.column = (lineStart ? -lineStart : at.column) + space.length + characters;
    if (lineStart) at.line += 1;
    return at;
  }
  return {
    after: '<passingTimes>',
    next: () => USUAL,
    take(match, cursor): void {
      Object.assign(at, cursor);
      const level = depth();
      const id = match[ID_GROUP + 1] ?? match[ID_GROUP + 2] ?? '';
      const version = match[ID_GROUP] ?? match[ID_GROUP + 3] ?? '';
      const own: Attributes = { id, version };
      handler.open(
        PASSING_TIME,
        own,
        level,
        pass(PASSING_TIME.length + 4 + ATTRIBUTE_MARKS + id.length + version.length),
      );

      const ref = match[REF_GROUP + 1] ?? match[REF_GROUP + 2] ?? '';
      const stopVersion = match[REF_GROUP] ?? match[REF_GROUP + 3] ?? '';
      const length =
        STOP.length + 4 + ATTRIBUTE_MARKS + ref.length + stopVersion.length + (match[STOP_END_GROUP]?.length ?? 0);
      handler.open(STOP, { ref, version: stopVersion }, level + 1, pass(length, match[STOP_SPACE_GROUP]));
      handler.close(STOP, '', level + 1, at);

      for (let index = 0; index < TIMES.length; index++) {
        const name = TIMES[index] as string;
        const text = match[TIMES_GROUP + 2 * index + 1];
        if (text === undefined) continue;
        handler.open(name, NO_ATTRIBUTES, level + 1, pass(name.length + 2, match[TIMES_GROUP + 2 * index]));
        handler.close(name, text, level + 1, pass(text.length + name.length + 3));
      }
      handler.close(PASSING_TIME, '', level, pass(PASSING_TIME.length + 3, match[END_SPACE_GROUP]));
    },
  };
}
