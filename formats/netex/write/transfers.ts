import type { Listing } from '../../../base/batches.js';
import { type Child, element, field, group, type XmlElement } from '../../../base/xml/builder.js';
import { TRANSFERS } from '../../../timetable/listings.js';
import type { Transfer, TransferEnd } from '../../../timetable/model.js';
import { KIND_KEY, kindTold } from '../keys.js';
import { keyList, type Refer } from './details.js';
import { localRef, object, sharedRef } from './objects.js';

/** A transfer is an `interchange` between two journeys, a `connection` that only takes some time, or else a `rule`. */
export const transfersAs = (form: string, test = 'true'): Listing => ({
  rows: `from ${TRANSFERS} where form = '${form}' and ${test} order by line_id, id`,
});

export const duration = (name: string, seconds: number | null): Child =>
  seconds !== null && field(name, `PT${seconds}S`);

export const kindKey = ({ kind, minimum_seconds }: Transfer): Child =>
  keyList(
    {},
    { [KIND_KEY]: kind !== kindTold(kind === 'stay_seated', kind === 'forbidden', minimum_seconds !== null) && kind },
  );

/** OpenTripPlanner takes a priority below zero for a ban. */
const terms = (transfer: Transfer): Child => [
  kindKey(transfer),
  field('Priority', transfer.kind === 'forbidden' ? -1 : transfer.priority),
  transfer.kind === 'stay_seated' && field('StaySeated', true),
  transfer.is_guaranteed === true && field('Guaranteed', true),
  duration('MaximumWaitTime', transfer.longest_wait),
  duration('MinimumTransferTime', transfer.minimum_seconds),
];

/** How a line's file refers to something of a line. */
export const referFrom = (transfer: Transfer, lineId: string | null): Refer =>
  lineId === transfer.line_id ? localRef : sharedRef;

export const journeyRefs = (transfer: Transfer): Child => [
  referFrom(transfer, transfer.feeder.journey_line_id)('FromJourneyRef', transfer.feeder.journey_id ?? ''),
  localRef('ToJourneyRef', transfer.onward.journey_id ?? ''),
];

export const interchange = (codespace: string, transfer: Transfer): XmlElement =>
  object(
    `${codespace}:ServiceJourneyInterchange:${transfer.id}`,
    terms(transfer),
    sharedRef('FromPointRef', transfer.feeder.stop_id ?? ''),
    sharedRef('ToPointRef', transfer.onward.stop_id ?? ''),
    journeyRefs(transfer),
  );

export function interchangeRule(codespace: string, transfer: Transfer): XmlElement {
  const filter = (name: string, { stop_place_id, line_id, stop_id, journey_id }: TransferEnd): Child =>
    group(
      name,
      stop_place_id !== null && sharedRef('StopPlaceRef', stop_place_id),
      line_id === null
        ? element('AllLines', {})
        : group('LineInDirectionRef', referFrom(transfer, line_id)('LineRef', line_id)),
      stop_id !== null && sharedRef('ScheduledStopPointRef', stop_id),
      journey_id !== null && localRef('ServiceJourneyRef', journey_id),
    );
  return object(
    `${codespace}:InterchangeRule:${transfer.id}`,
    terms(transfer),
    transfer.kind === 'forbidden' && field('Exclude', true),
    filter('FeederFilter', transfer.feeder),
    filter('DistributorFilter', transfer.onward),
  );
}

/** `refer` is how to refer to its stop points. */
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
