// What a run's report says first in a workspace that publishes: how the last night ended, and what the delivery changes.
// All of it is read from the ledger, so the page says the same whichever command writes it.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { digestFile } from '../../base/digest.js';
import { type Content, html, type Markup } from '../../base/html/markup.js';
import { table } from '../../base/html/page.js';
import { counted, listedDates } from '../../base/wording.js';
import { osloMinute } from '../../formats/avinor/flights.js';
import { Ledger } from '../../pipeline/ledger.js';
import { FILES, type Workspace } from '../../pipeline/workspace.js';
import { kindsIn, type Tally } from '../../timetable/compare/difference.js';
import type { Lead } from '../../validation/report/html.js';
import type { Outlook } from './changes.js';
import type { Advice } from './night/advice.js';
import { type Hold, holdIn, holdLine, releasedLine } from './night/hold.js';
import { isTrouble, lastOutIn, nightsIn } from './night/record.js';
import { described, type Night, overruledLines, titleOf, travellersLine } from './night/wording.js';

/** The last verdict on the workspace's delivery. `nightId` is unset if a run gave it, and no attempt to publish. */
interface StoredOutlook {
  digest?: string;
  nightId?: string;
  outlook: Outlook;
}

export const saveOutlook = (ledger: Ledger, stored: StoredOutlook): void => ledger.put('outlook', stored);

/** Notes that the delivery of the last verdict is out, and leaves what it changed as it was. */
export function keepAsOut(ledger: Ledger, nightId: string): void {
  const stored = ledger.get<StoredOutlook>('outlook');
  if (!stored) return;
  const outlook = { ...stored.outlook, refusals: [], isOut: true, advice: undefined, command: undefined };
  saveOutlook(ledger, { ...stored, nightId, outlook });
}

/** A table that opens on a click: a row for each airline, airport or date, and a count for each kind of change. */
function tallies(title: string, rows: Tally[]): Content {
  if (rows.length === 0) return undefined;
  const kinds = kindsIn(rows);
  const counts = kinds.map((kind) => ({ title: kind, cell: (row: Tally) => row[kind] || '', classes: 'number' }));
  const name = { title, cell: (row: Tally) => html`${row.id} <span class="soft">${row.name}</span>` };
  const open = rows.length <= 10 && 'open';
  return html`<details ${open}><summary>${title}</summary>${table(rows, [name, ...counts])}</details>`;
}

/** The dates that only one of the two deliveries has. */
function loneDates(title: string, { dates, journeys }: { dates: string[]; journeys: number }): Content {
  return journeys > 0 && html`<p>${title}: ${listedDates(dates)}, with ${counted(journeys, 'journey')}.</p>`;
}

function changesOf({ changes }: Outlook): Markup {
  if (!changes) return html`<p class="soft">There is no earlier delivery to compare it with.</p>`;
  const counts = Object.entries({ ...changes.counts, ...changes.detailCounts })
    .map(([kind, count]) => `${count} ${kind}`)
    .join(', ');
  const paragraphs = [
    html`<p>Journeys from today on, compared with the delivery of ${osloMinute(changes.since)} Oslo time: ${counts}.</p>`,
    loneDates('New dates', changes.new.uncovered),
    loneDates('Dates that it no longer has', changes.old.uncovered),
    ...changes.objects.map(
      ({ kind, name, field, before, after }) => html`<p>The ${field} of the ${kind} ${name}: ${before} → ${after}</p>`,
    ),
  ];
  const tables = [
    tallies('By airline', changes.byOperator),
    tallies('By airport', changes.byStop),
    tallies('By date', changes.byDate),
  ];
  return html`${paragraphs}\n${tables}`;
}

const note = (text: string): Markup => html`<p class="note lines">${text}</p>`;

const adviceOf = ({ advice, command }: Advice): Markup =>
  html`${advice && html`<p>${advice}</p>`}${command && html`<p><code class="command">${command}</code></p>`}`;

/** A held night has the hold among its reasons, so that is not said again. */
function holdNotice(hold: Hold, said: string[] = []): Markup {
  const line = !said.includes(holdLine(hold)) && html`<p><b>${holdLine(hold)}</b></p>`;
  return html`${line}${adviceOf({ advice: 'To release the hold:', command: hold.release })}`;
}

function forecastOf({ refusals, isOut }: Outlook, hold: Hold | null): string {
  if (refusals.length > 0) return 'This delivery would be refused';
  if (isOut) return 'This delivery has gone out';
  return hold ? 'This delivery passes the checks, but publishing is on hold' : 'This delivery passes the checks';
}

/** A verdict that a night gave is in the page's head already, so only its changes are left to show. */
function outlookSection({ outlook, nightId }: StoredOutlook, hold: Hold | null): Content {
  if (nightId)
    return outlook.changes && html`<section id="publishing"><h2>What it changes</h2>${changesOf(outlook)}</section>`;
  return html`<section id="publishing"><h2>${forecastOf(outlook, hold)}</h2>
<p class="soft">As judged at ${osloMinute(outlook.judgedAt)} Oslo time.</p>
${outlook.refusals.map(({ message }) => note(message))}${adviceOf(outlook)}
${outlook.overruled.map(({ message }) => html`<p>Allowed: ${message}</p>`)}
${changesOf(outlook)}</section>`;
}

function toneOf(night: Night): Lead['tone'] {
  if (night.outcome === 'refused' || night.outcome === 'failed') return 'error';
  return night.reachedTravellers && night.kind !== 'rollback' && night.reasons.length === 0 ? 'good' : 'warning';
}

type Head = Pick<Lead, 'title' | 'tone' | 'first'>;

/** A night that failed before the checks left the workspace as it was, so the page beside it is of an earlier run. */
function earlierRunNote({ outcome, step = '' }: Night, workspace: Workspace): Content {
  if (outcome !== 'failed' || ['checks', 'upload', 'notification'].includes(step)) return undefined;
  const hasOwnPage = step !== 'fetch' && existsSync(join(workspace.failed, FILES.reportHtml));
  const own = hasOwnPage && ` The failed run's own report is ${resolve(workspace.failed, FILES.reportHtml)}.`;
  return html`<p class="soft">The rest of this page is about the last run that succeeded.${own}</p>`;
}

function headOfNight(night: Night, hold: Hold | null): Head {
  const released = releasedLine(night, hold);
  const title = titleOf(night);
  const isUntold = night.webhook && night.webhook !== 'told';
  const first = html`<p><b>${night.summary.slice(title.length + 2).replace(/^./, (letter) => letter.toUpperCase())}</b></p>
${night.reasons.map(note)}${adviceOf(night)}${released && html`<p><b>${released}</b></p>`}
${overruledLines(night).map((line) => html`<p>${line}</p>`)}
${isUntold && html`<p class="soft">The webhook could not be notified: ${night.webhook}.</p>`}`;
  return { title, tone: toneOf(night), first };
}

/** For a page that no night has ended on. A night that is killed cannot rewrite it, so it promises nothing. */
function headOfRun(ledger: Ledger, night: Night | null, isUnderWay: boolean): Head {
  const before = night ? `Before that: ${night.summary}` : travellersLine(lastOutIn(ledger));
  const first = isUnderWay
    ? 'A night was under way when this page was written. "rutefly status" tells whether it reached travellers.'
    : 'The run on this page has not been published.';
  return {
    title: isUnderWay ? 'Under way' : 'Not published',
    tone: 'warning',
    first: html`<p><b>${first}</b> ${before}</p>`,
  };
}

/** Gives nothing in a workspace that does not publish. `zip` is the delivery, and is unset for a run that failed. */
export function leadOf(workspace: Workspace, zip?: string): Lead | undefined {
  const ledger = Ledger.read(workspace.ledger);
  const nights = nightsIn(ledger);
  const ended = nights.findLast(({ outcome }) => outcome !== 'running');
  const night = ended && ended.outcome !== 'built' ? described(ended) : null;
  const isUnderWay = nights.some(({ outcome }) => outcome === 'running');
  const hold = holdIn(ledger);
  const stored = ledger?.get<StoredOutlook>('outlook');
  if (!ledger || !(night || isUnderWay || hold || stored)) return undefined;

  const digest = zip && digestFile(zip);
  const current = digest && stored?.digest === digest ? stored : undefined;
  const isOfNight = night && !isUnderWay && (zip ? night.digest === digest : isTrouble(night));
  const head = isOfNight ? headOfNight(night, hold) : headOfRun(ledger, night, isUnderWay);
  return {
    ...head,
    first: html`${head.first}${isOfNight && zip && earlierRunNote(night, workspace)}${hold && holdNotice(hold, isOfNight ? night.reasons : [])}`,
    section: current && outlookSection(current, hold),
    json: { night, hold, publishing: current?.outlook },
  };
}
