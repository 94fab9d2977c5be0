import { EXIT } from '../base/failure.js';
import { counted, figure, listed } from '../base/wording.js';
import { type Call, type Difference, difference, type FoldedChange } from '../inspect/diff.js';
import { paint, print, printJson } from './text/terminal.js';

const COLOURS = { added: 'green', removed: 'red', retimed: 'yellow', rerouted: 'yellow' } as const;
const MOST_CALLS = 6;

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

function changeLines({ kind, code, before, after, days, dates }: FoldedChange): string[] {
  const title = `  ${paint(COLOURS[kind], kind.padEnd(8))} ${code ? `${code} ` : ''}${days === 1 ? 'on' : `on ${counted(days, 'day')}:`} ${listed(dates, 6)}`;
  return [
    title,
    ...(before ? [`    - ${callsText(before, after)}`] : []),
    ...(after ? [`    + ${callsText(after, before)}`] : []),
  ];
}

function sideLines({ path, uncovered, unusable }: Difference['old']): string[] {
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

export async function diff(args: { old: string; new: string; json?: boolean }): Promise<void> {
  const found = await difference(args.old, args.new);
  const isSame = found.overlaps && found.lines.length === 0;
  if (!isSame) process.exitCode = EXIT.checkFailed;
  if (args.json) return printJson(found);

  for (const { id, name, changes } of found.lines)
    print(`${name} ${paint('dim', id)}`, changes.flatMap(changeLines).join('\n'), '');
  const counts = Object.entries(found.counts).map(([kind, count]) => `${figure(count)} ${kind}`);
  const verdict = isSame
    ? `No difference in ${counted(found.new.journeys - found.new.uncovered.journeys, 'dated journey')}.`
    : `Dated journeys: ${counts.join(', ')}.`;
  print(
    ...sideLines(found.old),
    ...sideLines(found.new),
    found.overlaps ? verdict : 'The two have no dates in common.',
  );
}
