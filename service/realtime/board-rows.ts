// What a departure board says of one departure: its destination and its status. A `Visit` is a call with its journey.
import { MINUTE } from '../../base/dates.js';
import {
  isScheduled,
  isSkipped,
  knownTime,
  type LiveCall,
  type LiveEvent,
  onwardOf,
  plannedTime,
  stretchesOf,
} from '../../formats/live/live-journey.js';
import type { Visit } from '../../formats/siri/stop-monitoring.js';

/** An airport's name without the Norwegian word for airport: "Bodø" of "Bodø lufthavn". */
const placeName = (name: string): string => name.replace(/ (lufthavn|lufthamn|flyplass|helikopterhavn)$/, '');

/** How far a traveller can go with a departure. One that is cancelled shows where it would have gone. */
export function destinationOf({ journey, call }: Visit): { to: string; via: string[] } {
  // A stretch is a part of the journey that can be travelled without meeting a cancelled leg.
  const stretch = call.departure?.isCancelled
    ? undefined
    : stretchesOf(journey).find((calls) => calls.slice(0, -1).includes(call));
  const ahead: LiveCall[] = (stretch ?? journey.calls).filter(
    (later) => later.position > call.position && (!stretch || !isSkipped(later)),
  );
  const goesAllTheWay = ahead.at(-1) === journey.calls.at(-1);
  if (journey.mode !== 'air')
    return { to: (goesAllTheWay && !ahead.at(-1)?.isAdded && call.sign) || (ahead.at(-1)?.name ?? ''), via: [] };
  const onward = onwardOf(journey, call);
  const names = (onward.length > 0 ? onward : ahead.map(({ name }) => name)).map(placeName);
  return { to: names.at(-1) ?? '', via: names.slice(0, -1) };
}

/** Whether a board lists a call: if the timetable or a source lets travellers get on. */
export const isForBoarding = ({ canBoard, boarding }: LiveCall): boolean =>
  canBoard || (boarding ?? 'closed') !== 'closed';

const REQUESTS: Record<string, string> = { on_request: 'Stops on request', by_phone: 'Must be booked by phone' };

function moveOf({ assignedStop: to, stopId, name }: LiveCall): string | undefined {
  if (!to) return undefined;
  if (to.name === name || to.stopId === stopId)
    return `Moved to ${to.platformCode ? `platform ${to.platformCode}` : 'another platform'}`;
  return `Moved to ${to.name} ${to.platformCode ?? ''}`.trim();
}

/** What a source has changed of a call besides its time, in words. */
export function changesOf(call: LiveCall): string[] {
  if (call.departure?.isCancelled) return [];
  const changes = [call.isAdded ? 'Extra stop' : undefined, moveOf(call), REQUESTS[call.boarding ?? '']];
  return changes.filter((words) => words !== undefined);
}

export interface Status {
  words: string;
  time?: number;
  tone: 'error' | 'warning' | 'good' | 'soft';
}

/** A departure's status, or nothing if nothing is known of it. */
export function statusOf({ journey, call }: Visit, event: LiveEvent, now: number): Status | undefined {
  const time = knownTime(event);
  const worthTelling = (journey.mode === 'air' ? 3 : 1) * MINUTE;
  if (event.isCancelled) return { words: 'Cancelled', tone: 'error' };
  if (call.boarding === 'closed') return { words: 'No boarding', tone: 'error' };
  if (event.actual !== null) return { words: 'Departed', time: event.actual, tone: 'soft' };
  if (event.observedAt !== null && !event.isPassed && (time ?? plannedTime(event)) < now - 5 * MINUTE)
    return { words: 'Awaiting news', tone: 'warning' };
  if (time === null) return undefined;
  if (Math.abs(time - plannedTime(event)) >= worthTelling) return { words: 'New time', time, tone: 'warning' };
  // A moved flight without an estimate is expected at its new time, but no source has said that it is on time.
  return isScheduled(journey, call) && (event.scheduled === null || event.predicted !== null)
    ? { words: 'On time', tone: 'good' }
    : undefined;
}
