import { counted, figure, listed } from '../../base/wording.js';
import {
  type Call,
  DETAIL_KINDS,
  type DetailChange,
  type DifferenceSummary,
  type JourneyChange,
  kindsIn,
  type ObjectChange,
  type SideSummary,
  type Tally,
} from '../../timetable/compare/difference.js';
import { columns, paint } from './terminal.js';

const COLOURS = {
  added: 'green',
  removed: 'red',
  retimed: 'yellow',
  rerouted: 'yellow',
  moved: 'yellow',
  altered: 'yellow',
} as const;
const MOST_CALLS = 6;
const MOST_DETAILS = 6;
const MOST_TALLIES = 10;

const callText = ({ stop, arrival, departure }: Call): string =>
  `${stop} ${[...new Set([arrival, departure])].filter(Boolean).join('/')}`;

/** Of a long journey, the ends and the first calls that are not as in `other`. */
function callsText(calls: Call[], other: Call[] = calls): string {
  const same = new Set(other.map(callText));
  const texts = calls.map(callText);
  const differing = texts.filter((text) => !same.has(text)).slice(0, 2);
  const shown = texts.map((text, index) =>
    texts.length <= MOST_CALLS || index === 0 || index === texts.length - 1 || differing.includes(text) ? text : '…',
  );
  return shown.filter((text, index) => text !== '…' || shown[index - 1] !== '…').join(' → ');
}

const fromTo = ({ before, after }: DetailChange | ObjectChange): string => `${before ?? 'none'} → ${after ?? 'none'}`;

export function changeLines({ kind, code, before, after, details, days, dates }: JourneyChange): string[] {
  const title = `  ${paint(COLOURS[kind], kind.padEnd(8))} ${code ? `${code} ` : ''}${days === 1 ? 'on' : `on ${counted(days, 'day')}:`} ${listed(dates, 6)}`;
  const keepsCalls = (DETAIL_KINDS as readonly string[]).includes(kind);
  const texts = details.map((detail) => `${detail.field}${detail.stop ? ` at ${detail.stop}` : ''}: ${fromTo(detail)}`);
  return [
    title,
    ...(before && !keepsCalls ? [`    - ${callsText(before, after)}`] : []),
    ...(after ? [`    ${keepsCalls ? ' ' : '+'} ${callsText(after, before)}`] : []),
    ...texts.slice(0, MOST_DETAILS).map((text) => `      ${text}`),
    ...(texts.length > MOST_DETAILS ? [`      and ${figure(texts.length - MOST_DETAILS)} more`] : []),
  ];
}

function sideLines({ path, uncovered, unusable }: SideSummary): string[] {
  const faults = Object.entries(unusable).map(([reason, count]) => `${figure(count)} ${reason}`);
  return [
    ...(uncovered.journeys > 0
      ? [
          `Only ${path} covers ${listed(uncovered.dates)} (${counted(uncovered.journeys, 'dated journey')}, not counted).`,
        ]
      : []),
    ...(faults.length > 0 ? [`Some journeys in ${path} could not be used: ${faults.join(', ')}.`] : []),
  ];
}

/** Those with the most changes, in the order given. */
function tallyLines(title: string, tallies: Tally[], label: (tally: Tally) => string): string[] {
  if (tallies.length === 0) return [];
  const kinds = kindsIn(tallies);
  const largest = new Set(tallies.toSorted((a, b) => b.total - a.total).slice(0, MOST_TALLIES));
  const rows = tallies
    .filter((tally) => largest.has(tally))
    .map((tally) => [`  ${label(tally)}`, ...kinds.map((kind) => (tally[kind] ? figure(tally[kind]) : ''))]);
  const rest = tallies.length - rows.length;
  return [
    '',
    ...columns([[title, ...kinds], ...rows], 'lrrrrrr'),
    ...(rest > 0 ? [paint('dim', `  and ${figure(rest)} more`)] : []),
  ];
}

const named = ({ id, name }: { id: string; name: string }): string =>
  id === name ? id : `${name} ${paint('dim', id)}`;

function verdict(found: DifferenceSummary): string[] {
  if (found.isSame)
    return [`No difference in ${counted(found.new.journeys - found.new.uncovered.journeys, 'dated journey')}.`];
  const counts = Object.entries({ ...found.counts, ...found.detailCounts })
    .filter(([kind, count]) => count > 0 || kind in found.counts)
    .map(([kind, count]) => `${figure(count)} ${kind}`);
  return [
    found.overlaps ? `Dated journeys: ${counts.join(', ')}.` : 'The two have no dates in common.',
    ...(found.objects.length > 0
      ? [`${counted(found.objects.length, 'change')} to stops, lines or organisations.`]
      : []),
  ];
}

export const summaryLines = (found: DifferenceSummary): string[] => [
  ...verdict(found),
  ...sideLines(found.old),
  ...sideLines(found.new),
  ...tallyLines('By operator', found.byOperator, named),
  ...tallyLines('By stop', found.byStop, named),
  ...tallyLines('By date', found.byDate, ({ id, name }) => `${id} ${name.slice(0, 3)}`),
  ...(found.objects.length > 0 ? [''] : []),
  ...found.objects.map(
    (change) => `${paint('yellow', change.kind)} ${change.id && `${named(change)} `}${change.field}: ${fromTo(change)}`,
  ),
];
