// Reads a SIRI response, in XML or JSON, into observations: what it says of each journey, call and vehicle.

import { offsetOn } from '../../base/dates.js';
import { ServerSays } from '../../base/failure.js';
import { LIMITS } from '../../base/files/limits.js';
import { NO_ATTRIBUTES } from '../../base/xml/handler.js';
import { readTree, XmlNode } from '../../base/xml/tree.js';
import {
  addEntity,
  instantOf,
  type Observation,
  type RealTimeResponse,
  type Validity,
  type Withdrawal,
} from '../live/observation.js';
import { withBreaksRejoined } from './broken-journeys.js';
import { estimatedObservations, monitoredObservations } from './observations.js';
import { validityOf, withdrawalIn } from './vehicle-validity.js';

const READERS = new Map<string, (node: XmlNode) => Observation[]>([
  ['MonitoredStopVisit', monitoredObservations],
  ['VehicleActivity', monitoredObservations],
  ['EstimatedVehicleJourney', estimatedObservations],
]);

const NOT_READ = new Set(['PtSituationElement', 'MonitoredStopVisitCancellation']);

/** Servers report a stop where nothing is coming as an error, each in its own way. */
const isNothingExpected = (error: XmlNode): boolean =>
  error
    .descendants()
    .some(({ name, text }) => name === 'NoInfoForTopicError' || /\bno\w* .{0,30}(expected|visits|info)/i.test(text));

/** Reads an Estimated Timetable, Vehicle Monitoring or Stop Monitoring, in any envelope, an element at a time. */
class SiriReader {
  private readonly response: RealTimeResponse = { source: 'siri', observations: [], bad: 0, unread: 0 };
  private readonly validities = new Map<string, Validity>();
  private readonly withdrawals: Withdrawal[] = [];
  private readonly errors: string[] = [];
  private deliveries = 0;
  private items = 0;

  constructor(private readonly timeZone: string) {}

  /** Takes each element as it ends. It gives true if the element has been read, and can be dropped from the tree. */
  take = (node: XmlNode): boolean => {
    const { response } = this;
    const isTimeWithoutOffset = /Time(stamp)?$/.test(node.name) && /^[\d-]{10}T[\d:.]+$/.test(node.text);
    if (isTimeWithoutOffset) node.text += offsetOn(node.text, this.timeZone);
    if (node.name === 'ResponseTimestamp') response.at ??= instantOf(node.text);
    if (/^(Service|StopMonitoring|VehicleMonitoring|EstimatedTimetable)Delivery$/.test(node.name)) this.deliveries += 1;
    if (node.name === 'ErrorCondition' && !isNothingExpected(node))
      this.errors.push(node.value('Description') ?? node.value('*', 'ErrorText') ?? 'no cause given');
    if (NOT_READ.has(node.name)) {
      response.unread += 1;
      return true;
    }
    if (node.name === 'VehicleActivityCancellation') {
      const withdrawal = withdrawalIn(node);
      if (withdrawal) this.withdrawals.push(withdrawal);
      else response.unread += 1;
      return true;
    }
    const read = READERS.get(node.name);
    if (!read) return false;
    this.items += 1;
    addEntity(response, () => {
      const observations = read(node);
      const position = observations.find(({ kind }) => kind === 'position');
      if (position) this.validities.set(position.subject, validityOf(node));
      return observations;
    });
    return true;
  };

  finish(): RealTimeResponse {
    const { response, errors, deliveries, items, validities, withdrawals } = this;
    // The response has failed if each delivery has. The envelope, ServiceDelivery, was counted as one too.
    if (items === 0 && errors.length >= Math.max(1, deliveries - 1))
      throw new ServerSays('the server reports an error', errors[0] ?? '');
    if (deliveries === 0)
      throw new Error("this is not Avinor's status feed, SIRI, GTFS-realtime or VATSIM's data feed");
    const observations = withBreaksRejoined(response.observations);
    return { ...response, observations, validities, withdrawals, bad: response.bad + errors.length };
  }
}

export async function readSiriXml(bytes: Iterable<Uint8Array>, timeZone: string): Promise<RealTimeResponse> {
  const reader = new SiriReader(timeZone);
  await readTree('', bytes, reader.take);
  return reader.finish();
}

/**
 * Reads SIRI's JSON as the XML that it stands for. It has the elements' names as keys, a list for an element that
 * repeats and, at some servers, an element's text under `value`.
 */
export function readSiriJson(document: object, timeZone: string): RealTimeResponse {
  const reader = new SiriReader(timeZone);
  function visit(key: string, content: unknown, depth: number, parent?: XmlNode): void {
    if (depth > LIMITS.nesting) throw new Error(`it is nested deeper than the limit of ${LIMITS.nesting} levels`);
    if (Array.isArray(content)) {
      for (const item of content) visit(key, item, depth + 1, parent);
      return;
    }
    const node = new XmlNode(key.charAt(0).toUpperCase() + key.slice(1), NO_ATTRIBUTES, 0, 0, parent);
    if (content === null || typeof content !== 'object') node.text = String(content ?? '').trim();
    else for (const [name, value] of Object.entries(content)) visit(name, value, depth + 1, node);
    node.text ||= node.value('Value') ?? '';
    if (!reader.take(node)) parent?.add(node);
  }
  visit('', document, 0);
  return reader.finish();
}
