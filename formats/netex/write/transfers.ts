// NeTEx has three forms of a transfer: an interchange between two journeys, a connection between two places that only
// takes some time, and a rule for all else. `feeder` is the end where travellers get off, and `onward` the other.
import type { Listing } from '../../../base/batches.js';
import type { RowOf } from '../../../base/sql-files.js';
import { type Child, element, field, group, type XmlElement } from '../../../base/xml/builder.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { KIND_KEY, kindTold } from '../keys.js';
import { keyList } from './details.js';
import { localRef, object, type Refer, sharedRef } from './objects.js';

type Transfer = RowOf<'formats/netex/write/listings/transfers.sql'>;

type TransferEnd = Transfer['feeder'];

/** If there are transfers, makes the table placed_transfers. It gives each its form, and the line to write it with. */
export async function placeTransfers({ database, dataset }: Timetable): Promise<void> {
  if (dataset.has.transfers) await database.fillTemporary('timetable/placed_transfers.sql');
}

/** The query for the transfers of one form, line by line. */
export const transfersAs = (
  form: 'interchange' | 'connection' | 'rule',
): Listing & { rows: 'formats/netex/write/listings/transfers.sql' } => ({
  rows: 'formats/netex/write/listings/transfers.sql',
  parameters: { form },
});

const duration = (name: string, seconds: number | null): Child => seconds !== null && field(name, `PT${seconds}S`);

/** A key with the transfer's kind, if a reader would take it for another kind from its elements. */
function kindKey({ kind, minimum_seconds }: Transfer): Child {
  const told = kindTold(kind === 'stay_seated', kind === 'forbidden', minimum_seconds !== null);
  return keyList({}, { [KIND_KEY]: kind !== told && kind });
}

/** OpenTripPlanner takes -1 for a ban, and its build fails on any other priority than that, 0, 1 and 2. */
function priorityOf({ kind, priority }: Transfer): number | null {
  if (kind === 'forbidden') return -1;
  return priority === null ? null : Math.min(Math.max(priority, 0), 2);
}

/** It is written also when it is false, since MOTIS takes an interchange without it for one in the same vehicle. */
const staySeated = ({ kind }: Transfer): Child => field('StaySeated', kind === 'stay_seated');

/** OpenTripPlanner's build fails on a longest wait that has no Guaranteed beside it. */
const guaranteed = ({ is_guaranteed, longest_wait }: Transfer): Child =>
  (is_guaranteed === true || longest_wait !== null) && field('Guaranteed', is_guaranteed === true);

const nordicTerms = (transfer: Transfer): Child => [
  kindKey(transfer),
  field('Priority', priorityOf(transfer)),
  staySeated(transfer),
  guaranteed(transfer),
  duration('MaximumWaitTime', transfer.longest_wait),
  duration('MinimumTransferTime', transfer.minimum_seconds),
];

/** A transfer is in the file of one line. This is how it refers to something of `lineId`, which may be another. */
const referFrom = (transfer: Transfer, lineId: string | null): Refer =>
  lineId === transfer.line_id ? localRef : sharedRef;

const interchange = (codespace: string, transfer: Transfer, ...content: Child[]): XmlElement =>
  object(
    `${codespace}:ServiceJourneyInterchange:${transfer.id}`,
    content,
    referFrom(transfer, transfer.feeder.journey_line_id)('FromJourneyRef', transfer.feeder.journey_id ?? ''),
    localRef('ToJourneyRef', transfer.onward.journey_id ?? ''),
  );

export const nordicInterchange = (codespace: string, transfer: Transfer): XmlElement =>
  interchange(
    codespace,
    transfer,
    nordicTerms(transfer),
    sharedRef('FromPointRef', transfer.feeder.stop_id ?? ''),
    sharedRef('ToPointRef', transfer.onward.stop_id ?? ''),
  );

export const epipInterchange = (codespace: string, transfer: Transfer): XmlElement =>
  interchange(
    codespace,
    transfer,
    kindKey(transfer),
    staySeated(transfer),
    duration('StandardTransferTime', transfer.minimum_seconds),
    referFrom(transfer, transfer.feeder.journey_line_id)('FromPointRef', transfer.feeder.stop_id ?? ''),
    localRef('ToPointRef', transfer.onward.stop_id ?? ''),
  );

export function interchangeRule(codespace: string, transfer: Transfer): XmlElement {
  const filter = (name: string, { stop_place_id, named_line_id, stop_id, journey_id }: TransferEnd): Child =>
    group(
      name,
      stop_place_id !== null && sharedRef('StopPlaceRef', stop_place_id),
      named_line_id === null
        ? element('AllLines', {})
        : group('LineInDirectionRef', referFrom(transfer, named_line_id)('LineRef', named_line_id)),
      stop_id !== null && sharedRef('ScheduledStopPointRef', stop_id),
      journey_id !== null && localRef('ServiceJourneyRef', journey_id),
    );
  return object(
    `${codespace}:InterchangeRule:${transfer.id}`,
    nordicTerms(transfer),
    transfer.kind === 'forbidden' && field('Exclude', true),
    filter('FeederFilter', transfer.feeder),
    filter('DistributorFilter', transfer.onward),
  );
}

/** `refer` makes the references to its stop points, which may be in another file. */
export function siteConnection(codespace: string, transfer: Transfer, refer: Refer): XmlElement {
  const end = (name: string, { stop_id, stop_place_id }: TransferEnd): Child =>
    group(
      name,
      stop_id === null ? sharedRef('StopPlaceRef', stop_place_id ?? '') : refer('ScheduledStopPointRef', stop_id),
    );
  return object(
    `${codespace}:SiteConnection:${transfer.id}`,
    kindKey(transfer),
    group('WalkTransferDuration', duration('DefaultDuration', transfer.minimum_seconds)),
    field('BothWays', false),
    end('From', transfer.feeder),
    end('To', transfer.onward),
  );
}
