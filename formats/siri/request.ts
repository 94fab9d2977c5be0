// Reads the SIRI request that a consumer posts to our service to get the Estimated Timetable.
import { inChunks } from '../../base/files/bundle.js';
import { readTree } from '../../base/xml/tree.js';
import { secondsIn } from '../netex/values.js';

/** What a ServiceRequest for the Estimated Timetable asks for. An empty list is no filter. */
export interface TimetableRequest {
  requestor?: string;
  lines: string[];
  operators: string[];
  /** How far ahead, in milliseconds. */
  preview: number;
}

/** Reads such a request. On any other document it throws an error that the consumer can be shown. */
export async function readTimetableRequest(bytes: Buffer): Promise<TimetableRequest> {
  if (bytes.length === 0) throw new Error('The request is empty. Send a ServiceRequest.');
  const root = await readTree('The request', inChunks(bytes));
  if (root.child('SubscriptionRequest'))
    throw new Error('There are no subscriptions. Send a ServiceRequest each time.');
  const [service] = root.name === 'Siri' ? root.all('ServiceRequest') : [];
  const [asked, another] = service?.all('EstimatedTimetableRequest') ?? [];
  if (!asked || another) throw new Error('This is no ServiceRequest with one EstimatedTimetableRequest.');
  const texts = (...path: string[]): string[] => asked.all(...path).map(({ text }) => text);
  const seconds = secondsIn(asked.value('PreviewInterval'));
  return {
    requestor: service?.value('RequestorRef'),
    lines: texts('Lines', 'LineDirection', 'LineRef'),
    operators: texts('OperatorRef'),
    preview: Number.isNaN(seconds) ? Infinity : 1000 * seconds,
  };
}
