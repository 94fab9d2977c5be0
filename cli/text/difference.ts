// The text that `diff` prints: a summary, and a few rows for each changed journey.
// A side is one of the two timetables. A tally counts the changed dated journeys of one operator, stop or date.
import { doubtSentence } from '../../archive/history/coverage.js';
import { groupBy } from '../../base/grouping.js';
import { counted, figure, listed, listedDates } from '../../base/wording.js';
import {
  type Call,
  DETAIL_KINDS,
  type DetailChange,
  type DifferenceSummary,
  type DumpDifference,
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

/** Such as "LKN 07:25/07:45", or "BOO 07:00" where there is only one time. */
function callText({ stop, arrival, departure }: Call): string {
  const times = new Set([arrival, departure].filter(Boolean));
  return `${stop} ${[...times].join('/')}`;
}

/** A long journey is cut down to its first and last call, and the first two calls that `other` does not have. */
function callsText(calls: Call[], other: Call[] = calls): string {
  const texts = calls.map(callText);
  if (texts.length <= MOST_CALLS) return texts.join(' → ');
  const otherTexts = new Set(other.map(callText));
  const differing = texts.filter((text) => !otherTexts.has(text)).slice(0, 2);
  const shown: string[] = [];
  for (const [index, text] of texts.entries()) {
    const isEnd = index === 0 || index === texts.length - 1;
    if (isEnd || differing.includes(text)) shown.push(text);
    else if (shown.at(-1) !== '…') shown.push('…');
  }
  return shown.join(' → ');
}

const fromTo = ({ before, after }: DetailChange | ObjectChange): string => `${before ?? 'none'} → ${after ?? 'none'}`;

function detailText(detail: DetailChange): string {
  const place = detail.stop ? ` at ${detail.stop}` : '';
  return `${detail.field}${place}: ${fromTo(detail)}`;
}

/** Such as "retimed  WF1 on 3 days: 2026-01-01..2026-01-03". */
function changeTitle({ kind, code, days, dates }: JourneyChange): string {
  const onDays = days === 1 ? 'on' : `on ${counted(days, 'day')}:`;
  return [paint(COLOURS[kind], kind.padEnd(8)), code, onDays, listedDates(dates, 6)].filter(Boolean).join(' ');
}

export function changeLines(change: JourneyChange): string[] {
  const { kind, before, after, details } = change;
  // A moved or altered journey has the same stops and times as before, so they are shown only once.
  const keepsCalls = DETAIL_KINDS.some((detailKind) => detailKind === kind);
  const lines = [`  ${changeTitle(change)}`];
  if (before && !keepsCalls) lines.push(`    - ${callsText(before, after)}`);
  if (after) lines.push(`    ${keepsCalls ? ' ' : '+'} ${callsText(after, before)}`);
  for (const detail of details.slice(0, MOST_DETAILS)) lines.push(`      ${detailText(detail)}`);
  if (details.length > MOST_DETAILS) lines.push(`      and ${figure(details.length - MOST_DETAILS)} more`);
  return lines;
}

/** What of one side was left out of the comparison. */
function sideLines({ path, uncovered, unusable, inDoubt = [] }: SideSummary): string[] {
  const lines: string[] = [];
  if (inDoubt.length > 0) lines.push(`In ${path}, ${doubtSentence(inDoubt)} Such legs count as absent.`);
  if (uncovered.journeys > 0) {
    const journeys = counted(uncovered.journeys, 'dated journey');
    lines.push(`Only ${path} covers ${listedDates(uncovered.dates)} (${journeys}, not counted).`);
  }
  const reasons = Object.entries(unusable).map(([reason, count]) => `${figure(count)} ${reason}`);
  if (reasons.length > 0) lines.push(`Some journeys in ${path} could not be used: ${reasons.join(', ')}.`);
  return lines;
}

/** A table of the tallies that have the most changes, in the order that they are given. */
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

/** The table of the dumps that differ most, and those that could not be compared. */
function dumpLines(dumps: DumpDifference[]): string[] {
  const tallies = dumps
    .filter(({ total }) => total > 0)
    .map(({ dump, counts, detailCounts, total }) => ({ id: dump, name: dump, total, ...counts, ...detailCounts }))
    .sort((a, b) => b.total - a.total);
  const uncompared = groupBy(dumps, ({ notCompared }) => notCompared);
  const reasons = [...uncompared].flatMap(([reason, own]) => {
    const names = own.map(({ dump }) => dump);
    return reason ? `Not compared, since ${reason}: ${listed(names, 5)}.` : [];
  });
  return [...reasons, ...tallyLines('Dumps that differ most', tallies, named)];
}

function backfillVerdict({ dumps = [], isSame, overlaps }: DifferenceSummary): string {
  const compared = dumps.filter(({ notCompared }) => !notCompared);
  if (isSame) return `No difference in ${counted(compared.length, 'dump')}.`;
  if (!overlaps) return 'The two have no delivery of any dump in common.';
  const differing = dumps.filter((dump) => !dump.isSame).length;
  return `${figure(differing)} of ${counted(dumps.length, 'dump')} ${differing === 1 ? 'differs' : 'differ'}.`;
}

function verdict(found: DifferenceSummary): string[] {
  if (found.dumps && (found.isSame || !found.overlaps)) return [backfillVerdict(found)];
  if (found.isSame)
    return [`No difference in ${counted(found.new.journeys - found.new.uncovered.journeys, 'dated journey')}.`];
  // Moved and altered journeys are mentioned only if there are any.
  const counts = Object.entries({ ...found.counts, ...found.detailCounts })
    .filter(([kind, count]) => count > 0 || kind in found.counts)
    .map(([kind, count]) => `${figure(count)} ${kind}`);
  return [
    ...(found.dumps ? [backfillVerdict(found)] : []),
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
  ...dumpLines(found.dumps ?? []),
  ...tallyLines('By operator', found.byOperator, named),
  ...tallyLines('By stop', found.byStop, named),
  ...tallyLines('By date', found.byDate, ({ id, name }) => `${id} ${name.slice(0, 3)}`),
  ...(found.objects.length > 0 ? [''] : []),
  ...found.objects.map(
    (change) => `${paint('yellow', change.kind)} ${change.id && `${named(change)} `}${change.field}: ${fromTo(change)}`,
  ),
];
