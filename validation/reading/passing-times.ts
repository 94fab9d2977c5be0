// Passing times are most of a timetable's bytes, so those of the usual form bypass the XML parser. One regular
// expression matches a whole TimetabledPassingTime, and the handler is called just as the parser would have called it.
import { type Attributes, type Cursor, NO_ATTRIBUTES, type Records, type XmlHandler } from '../../base/xml/parse.js';

const PASSING_TIME = 'TimetabledPassingTime';
const STOP = 'StopPointInJourneyPatternRef';
const TIMES = ['ArrivalTime', 'ArrivalDayOffset', 'DepartureTime', 'DepartureDayOffset'];

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

/** The length of the line break at the start of some white space, or 0 if there is none. */
function lineBreakLength(space: string): number {
  const first = space.charCodeAt(0);
  if (first === LINE_FEED) return 1;
  return first === CARRIAGE_RETURN ? 2 : 0;
}

const SPACE = String.raw`(?:\r?\n)?[ \t]*`;
/** An attribute's value, if it is all ASCII that needs no escape. */
const VALUE = `"([ !#-%'-;=-~]*)"`;
/** Two attributes in either order. The four groups are the version and the value, or else the value and the version. */
const withVersion = (name: string): string =>
  `(?: version=${VALUE} ${name}=${VALUE}| ${name}=${VALUE} version=${VALUE})`;

const USUAL = new RegExp(
  `${SPACE}<${PASSING_TIME}${withVersion('id')}>(${SPACE})<${STOP}${withVersion('ref')}( ?/>)` +
    TIMES.map((name) => String.raw`(?:(${SPACE})<${name}>([\d:]+)</${name}>)?`).join('') +
    `(${SPACE})</${PASSING_TIME}>`,
  'y',
);

// The numbers of the groups in USUAL. Each of the TIMES has two: the space before it, and its text.
const ID_GROUP = 1;
const STOP_SPACE_GROUP = 5;
const REF_GROUP = 6;
const STOP_END_GROUP = 10;
const TIMES_GROUP = 11;
const END_SPACE_GROUP = 19;
/** With the name and the two values, this gives the length of a tag's attributes. */
const ATTRIBUTE_MARKS = ' ="" version=""'.length;

/** `depth` gives the depth at which the next element opens. */
export function usualPassingTimes(handler: Pick<XmlHandler, 'open' | 'close'>, depth: () => number): Records {
  const at: Cursor = { line: 0, column: 0, position: 0 };
  /** Moves the cursor past some white space, which may start with a line break, and then past some characters. */
  function pass(characters: number, space = ''): Cursor {
    const lineBreak = lineBreakLength(space);
    at.position += space.length + characters;
    at.column = (lineBreak ? -lineBreak : at.column) + space.length + characters;
    if (lineBreak) at.line += 1;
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
