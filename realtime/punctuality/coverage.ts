// Says which planned journeys a source of positions never showed, and how many it showed too badly to be measured.
import type { Database } from '../../base/database.js';
import { html, type Markup } from '../../base/html/markup.js';
import { table } from '../../base/html/page.js';
import type { RowOf } from '../../base/sql-files.js';
import { counted, figure } from '../../base/wording.js';

type UnseenJourney = RowOf<'realtime/punctuality/unseen.sql'>;

export interface Coverage {
  /** The planned journeys that were never seen while the source was answering. */
  unseen: number;
  /** Those of them on lines for which the source gave no position at all, and which it may not cover. */
  unseenOnUnseenLines: number;
  /** The first thousand of the unseen. */
  unseenJourneys: UnseenJourney[];
  /** The journeys that a vehicle reported, but whose positions could not be believed. */
  unfollowed: number;
}

const MOST_LISTED = 1000;
const MOST_IN_REMARKS = 5;

/** The coverage of the journeys that have an event in the table `counted`. */
export async function coverageIn(database: Database): Promise<Coverage> {
  await database.fillTemporary('realtime/punctuality/unseen.sql');
  return {
    unseen: await database.count('unseen'),
    unseenOnUnseenLines: await database.count('unseen where not isLineSeen'),
    unseenJourneys: (await database.rows(`from unseen limit ${MOST_LISTED}`)) as UnseenJourney[],
    unfollowed: (await database.rowOf('realtime/punctuality/unfollowed.sql')).journeys,
  };
}

const were = (count: number): string => (count === 1 ? 'was' : 'were');

export function coverageRemarks({ unseen, unseenOnUnseenLines, unseenJourneys, unfollowed }: Coverage): string[] {
  const lines: string[] = [];
  const missing = unseen - unseenOnUnseenLines;
  if (missing > 0) {
    const names = unseenJourneys
      .slice(0, Math.min(missing, MOST_IN_REMARKS))
      .map(({ line, firstStop, departure }) => `line ${line} from ${firstStop} at ${departure}`);
    if (missing > names.length) names.push(`and ${figure(missing - names.length)} more, listed in observations.unseen`);
    const journeys = `${counted(missing, 'planned journey')} ${were(missing)}`;
    lines.push(`${journeys} never seen while the source was answering: ${names.join('; ')}.`);
  }
  if (unseenOnUnseenLines > 0)
    lines.push(
      `${counted(unseenOnUnseenLines, 'planned journey')} ${were(unseenOnUnseenLines)} never seen ` +
        'on lines for which the source gave no position at all. It may not cover those lines.',
    );
  if (unfollowed > 0)
    lines.push(
      `${counted(unfollowed, 'journey')} ${were(unfollowed)} reported by a vehicle whose positions give no times. ` +
        'observations.trails says why.',
    );
  return lines;
}

/** The page's list of the journeys that were never seen, on the lines that the source covers. */
export function unseenSection({ unseen, unseenOnUnseenLines, unseenJourneys }: Coverage): Markup | false {
  const journeys = unseenJourneys.filter(({ isLineSeen }) => isLineSeen);
  if (journeys.length === 0) return false;
  const all = unseen - unseenOnUnseenLines;
  const rows = table(journeys, [
    { title: 'Departure', cell: ({ departure }) => departure },
    { title: 'Line', cell: ({ line }) => line },
    { title: 'From', cell: ({ firstStop }) => firstStop },
    { title: 'Journey', cell: ({ sourceId, id }) => sourceId ?? id, classes: 'wide' },
  ]);
  const summary =
    all > journeys.length ? `The first ${figure(journeys.length)} of ${figure(all)}` : counted(all, 'journey');
  return html`<section id="unseen"><h2>Never seen</h2>
<p class="soft">The source never named these journeys. They did not run, or their vehicles sent nothing.</p>
<details class="plain"><summary>${summary}</summary>${rows}</details></section>`;
}
