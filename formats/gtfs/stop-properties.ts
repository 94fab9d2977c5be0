// Reads and writes what GTFS-realtime says of a call besides its times: its quay, and who may get on and off.
import type { LiveCall } from '../live/live-journey.js';
import { ACCESS, type Access, type Observation } from '../live/observation.js';
import type { StopProperties } from './realtime-bindings.js';
import { sent } from './sent.js';

export function readProperties(properties?: StopProperties | null): Partial<Observation> {
  return {
    assigned_ref: properties?.assignedStopId || undefined,
    boarding: ACCESS[sent(properties, 'pickupType') ?? -1],
    alighting: ACCESS[sent(properties, 'dropOffType') ?? -1],
  };
}

const pickupOf = (access: string | null): number | undefined =>
  access === null ? undefined : ACCESS.indexOf(access as Access);

/** A trip that lists its own stops (`hasOwnStops`) just names the new quay, and has no planned one to assign it to. */
export function writtenProperties(call: LiveCall, hasOwnStops: boolean): StopProperties | undefined {
  const assigned = call.assignedStop?.gtfsStop;
  const properties = {
    assignedStopId: hasOwnStops || assigned === call.gtfsStop ? undefined : assigned,
    pickupType: pickupOf(call.boarding),
    dropOffType: pickupOf(call.alighting),
  };
  return Object.values(properties).some((value) => value !== undefined) ? properties : undefined;
}
