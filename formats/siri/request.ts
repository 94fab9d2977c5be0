// Reads the SIRI request that a consumer posts to our service to get the Estimated Timetable or the vehicles.
import { inChunks } from '../../base/files/bundle.js';
import { readTree, type XmlNode } from '../../base/xml/tree.js';
import { secondsIn } from '../netex/values.js';

/** What a ServiceRequest for the Estimated Timetable asks for. An empty list is no filter. */
export interface TimetableRequest {
  requestor?: string;
  lines: string[];
  operators: string[];
  /** How far ahead, in milliseconds. */
  preview: number;
}

/** What a ServiceRequest for Vehicle Monitoring asks for. */
export interface VehicleRequest {
  line?: string;
  vehicle?: string;
  /** How many vehicles at most. */
  most?: number;
}

/** A ServiceRequest with one request of a kind. On any other document it throws an error that the consumer can be shown. */
async function readRequest(bytes: Buffer, kind: string): Promise<{ service?: XmlNode; asked: XmlNode }> {
  if (bytes.length === 0) throw new Error('The request is empty. Send a ServiceRequest.');
  const root = await readTree('The request', inChunks(bytes));
  if (root.child('SubscriptionRequest'))
    throw new Error('There are no subscriptions. Send a ServiceRequest each time.');
  const [service] = root.name === 'Siri' ? root.all('ServiceRequest') : [];
  const [asked, another] = service?.all(kind) ?? [];
  if (!asked || another) throw new Error(`This is no ServiceRequest with one ${kind}.`);
  return { service, asked };
}

export async function readVehicleRequest(bytes: Buffer): Promise<VehicleRequest> {
  const { asked } = await readRequest(bytes, 'VehicleMonitoringRequest');
  const most = asked.value('MaximumVehicles');
  if (most && !/^\+?0*[1-9]\d*$/.test(most)) throw new Error('MaximumVehicles must be a whole number above 0.');
  return { line: asked.value('LineRef'), vehicle: asked.value('VehicleRef'), most: most ? Number(most) : undefined };
}

export async function readTimetableRequest(bytes: Buffer): Promise<TimetableRequest> {
  const { service, asked } = await readRequest(bytes, 'EstimatedTimetableRequest');
  const texts = (...path: string[]): string[] => asked.all(...path).map(({ text }) => text);
  const seconds = secondsIn(asked.value('PreviewInterval'));
  return {
    requestor: service?.value('RequestorRef'),
    lines: texts('Lines', 'LineDirection', 'LineRef'),
    operators: texts('OperatorRef'),
    preview: Number.isNaN(seconds) ? Infinity : 1000 * seconds,
  };
}
