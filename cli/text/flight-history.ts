import { counted, listed } from '../../base/wording.js';
import type { FlightHistory, LegChange } from '../../inspect/explain/flight-history.js';
import { columns, paint } from './terminal.js';

/** Of a flight's changes on all dates, so many of the last are shown. */
const MOST_CHANGES = 30;

const toned = (word: string): string =>
  paint(/cancelled|withdrawn/.test(word) ? 'red' : /retimed|rerouted/.test(word) ? 'yellow' : 'green', word);

const legText = ({
  origin,
  departs,
  destination,
  arrives,
}: Pick<LegChange, 'origin' | 'departs' | 'destination' | 'arrives'>): string =>
  `${origin} ${departs} → ${destination} ${arrives}`;

const indented = (rows: string[][]): string[] => columns(rows, 'lll').map((line) => `  ${line}`);

function dayLines({ flight, date, changes, latest }: FlightHistory): string[] {
  if (changes.length === 0) return [`No dump lists ${flight} on ${date}.`];
  const was = ({ departs, arrives, oldDeparts, oldArrives }: LegChange): string =>
    oldDeparts && (oldDeparts !== departs || oldArrives !== arrives) ? `, was ${oldDeparts} → ${oldArrives}` : '';
  return [
    `${flight} on ${date}, dump by dump`,
    ...indented(changes.map((change) => [change.dump, toned(change.change), legText(change) + was(change)])),
    '',
    'As last known',
    ...indented(
      latest.map((leg) => [
        leg.dump,
        toned(leg.status),
        `${legText(leg)}${leg.status === 'scheduled' ? `  ${paint('dim', leg.journeyId ?? '')}` : ''}`,
      ]),
    ),
  ];
}

const summaryLines = ({ flight, statuses, byDump }: FlightHistory): string[] => [
  `${flight}, as last known`,
  ...indented(statuses.map(({ status, days, dates }) => [toned(status), counted(days, 'day'), listed(dates, 4)])),
  ...(byDump.length > 0
    ? ['', byDump.length > MOST_CHANGES ? `The last ${MOST_CHANGES} of ${counted(byDump.length, 'change')}` : 'Changes']
    : []),
  ...indented(byDump.slice(-MOST_CHANGES).map(({ dump, change, dates }) => [dump, toned(change), listed(dates, 4)])),
];

export const flightHistoryLines = (story: FlightHistory): string[] => [
  ...(story.date ? dayLines(story) : summaryLines(story)),
  ...story.notes.flatMap((note) => ['', `${paint('yellow', 'Note:')} ${note}`]),
];
