import { connect, type MqttClient } from 'mqtt';
import type { Logger } from 'pino';
import { secretsInAddress } from '../../base/secrets/parts.js';
import { quoteOf } from '../../base/secrets/registry.js';
import {
  isCancelled,
  keyOf,
  type LiveCall,
  type LiveEvent,
  type LiveJourney,
  servedStop,
} from '../../formats/live/live-journey.js';
import type { Settings } from '../../settings/definitions.js';
import { VehiclePublisher } from './mqtt-vehicles.js';

const iso = (instant: number | null): string | null => (instant === null ? null : new Date(instant).toISOString());

const eventOf = (event: LiveEvent | null): object | null =>
  event && {
    aimed: iso(event.aimed),
    expected: iso(event.expected),
    actual: iso(event.actual),
    isCancelled: event.isCancelled,
    platform: event.platform,
  };

function callOf(call: LiveCall): object {
  const { stopId, quayId, code, name } = servedStop(call);
  const { position, arrival, departure } = call;
  return { position, stopId, quayId, code, name, arrival: eventOf(arrival), departure: eventOf(departure) };
}

function messageOf(journey: LiveJourney): string {
  const { id, date, code, lineId, lineName, operatorId, operator, mode, isExtra } = journey;
  const calls = journey.calls.map(callOf);
  return JSON.stringify({
    id,
    date,
    code,
    lineId,
    lineName,
    operatorId,
    operator,
    mode,
    recordedAt: iso(journey.recordedAt),
    calls,
    isCancelled: isCancelled(journey),
    isExtra,
  });
}

/**
 * Sends each journey that has changed to an MQTT broker, as JSON. Nothing is queued while the broker is away: all the
 * current journeys are sent when it is back.
 */
class JourneyPublisher {
  /** The last message of each current journey. */
  private current = new Map<string, string>();

  constructor(
    private readonly client: MqttClient,
    private readonly topic: string,
  ) {
    client.on('connect', () => {
      for (const message of this.current.values()) this.send(message);
    });
  }

  private send(message: string): void {
    if (this.client.connected) this.client.publish(this.topic, message, { qos: 1 }, () => {});
  }

  update(journeys: readonly LiveJourney[]): void {
    const before = this.current;
    this.current = new Map(journeys.map((journey) => [keyOf(journey), messageOf(journey)]));
    for (const [key, message] of this.current) if (before.get(key) !== message) this.send(message);
  }
}

/** A client that goes on trying, and logs each outage once. */
function connectTo(url: string, log: Logger): MqttClient {
  const client = connect(url, { reconnectPeriod: 1000, reconnectOnConnackError: true, queueQoSZero: false });
  let isOutageLogged = false;
  client.on('connect', () => {
    isOutageLogged = false;
    log.info('Connected to the MQTT broker');
  });
  const logOutage = (error?: Error): void => {
    if (!isOutageLogged)
      log.warn(
        { cause: quoteOf(error?.message ?? '', secretsInAddress(url)) },
        'The MQTT broker cannot be reached; recording goes on',
      );
    isOutageLogged = true;
  };
  return client.on('error', logOutage).on('offline', logOutage);
}

export interface Broker {
  journeys: JourneyPublisher;
  /** It is unset if the settings turn it off. */
  vehicles?: VehiclePublisher;
  close(): Promise<void>;
}

export function openBroker(url: string, settings: Settings, now: () => number, log: Logger): Broker {
  const client = connectTo(url, log);
  const vehicleTopic = settings['mqtt.vehicleTopic'];
  return {
    journeys: new JourneyPublisher(client, settings['mqtt.topic']),
    vehicles: vehicleTopic === '-' ? undefined : new VehiclePublisher(client, vehicleTopic, now),
    close: () => client.endAsync(true),
  };
}
