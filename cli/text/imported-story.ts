// The text of `explain` for GTFS, NeTEx or a merge: what became of a line or a journey of the input.
// A `place` is where the input has it. `runs` is how many journeys one of the input became, as headways can make
// several. A fix is a SQL file of the user's that corrects the input.
import { counted, figure, listedDates } from '../../base/wording.js';
import type { ImportedStory, InputJourney, InputLine, PublishedJourney } from '../../inspect/explain/imported-types.js';
import { explanationOf } from '../../stages/import/reasons.js';
import { paint } from './terminal.js';

const MOST_CALLS = 6;

const at = (place: string | null): string => (place ? ` ${paint('dim', `(${place})`)}` : '');
const leftOutAs = (reason: string): string => `${paint('red', 'Left out')} as ${reason}: ${explanationOf(reason)}`;

const lineLines = ({ id, name, place, lineId, file, journeys, leftOut }: InputLine): string[] => [
  `Line ${id}${name && name !== id ? `, ${name}` : ''}${at(place)}`,
  lineId
    ? `  ${paint('green', 'In the delivery')} as ${lineId}, in ${file}, with ${counted(journeys, 'journey')}`
    : `  ${paint('red', 'Not published')}, since none of its journeys is.`,
  ...leftOut.map(
    ({ reason, total, example }) => `  ${leftOutAs(reason)}: ${counted(total, 'journey')}, such as ${example}`,
  ),
];

function publishedLines({ id, file, calls, days, dates }: PublishedJourney): string[] {
  const texts = calls.map(({ stop, time }) => `${stop} ${time}`);
  return [
    `  ${paint('green', 'In the delivery')} as ${id}, in ${file}`,
    `    ${(texts.length > MOST_CALLS ? [...texts.slice(0, 2), '…', ...texts.slice(-2)] : texts).join(' → ')}`,
    `    ${counted(days, 'day')}: ${listedDates(dates, 6)}`,
  ];
}

function journeyLines(
  { id, place, line, reason, detail, published, runs, whyNotOnDate }: InputJourney,
  date?: string,
): string[] {
  const isOnDate = published.some(({ runsOnDate }) => runsOnDate);
  return [
    `Journey ${id}${line ? ` of line ${line}` : ''}${at(place)}`,
    ...(reason ? [`  ${leftOutAs(reason)}.${detail ? ` ${detail}.` : ''}`] : []),
    ...published.flatMap(publishedLines),
    ...(runs > published.length ? [`  and ${figure(runs - published.length)} more runs`] : []),
    ...(date && (runs > 0 || whyNotOnDate)
      ? [`  It ${isOnDate ? 'runs' : 'does not run'} on ${date}${whyNotOnDate ? `: ${whyNotOnDate}` : ''}.`]
      : []),
  ];
}

export function importedStoryLines({ name, date, lines, journeys, matches, fixes }: ImportedStory): string[] {
  const paragraphs = [
    ...lines.map(lineLines),
    ...journeys.map((journey) => journeyLines(journey, date)),
    matches > journeys.length
      ? [`${figure(matches - journeys.length)} more journeys match ${name}. To see one, give its id.`]
      : [],
    fixes.map(({ fix, table, change }) => `${paint('yellow', `Fixed by ${fix}:`)} a row of ${table}, ${change}`),
  ];
  return paragraphs
    .filter((texts) => texts.length > 0)
    .flatMap((texts, index) => (index === 0 ? texts : ['', ...texts]));
}
