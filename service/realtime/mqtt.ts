import { connect, type MqttClient } from 'mqtt';
import type { Logger } from 'pino';
import { secretsInAddress } from '../../base/secrets/parts.js';
import { quoteOf } from '../../base/secrets/registry.js';
import { isCancelled, keyOf, type LiveEvent, type LiveJourney } from '../../formats/live/live-journey.js';

const iso = (instant: number | null): string | null => (instant === null ? null : new Date(instant).toISOString());

const eventOf = (event: LiveEvent | null): object | null =>
  event && {
    aimed: iso(event.aimed),
    expected: iso(event.expected),
    actual: iso(event.actual),
    isCancelled: event.isCancelled,
    platform: event.platform,
  };

function messageOf(journey: LiveJourney): string {
  const { id, date, code, lineId, lineName, operatorId, operator, mode, isExtra } = journey;
  const calls = journey.calls.map(({ position, stopId, quayId, code: stopCode, name, arrival, departure }) => ({
    position,
    stopId,
    quayId,
    code: stopCode,
    name,
    arrival: eventOf(arrival),
    departure: eventOf(departure),
  }));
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
export class JourneyPublisher {
  private readonly client: MqttClient;
  /** The last message of each current journey. */
  private current = new Map<string, string>();
  private isOutageLogged = false;

  constructor(
    url: string,
    private readonly topic: string,
    log: Logger,
  ) {
    this.client = connect(url, { reconnectPeriod: 1000, reconnectOnConnackError: true, queueQoSZero: false });
    this.client.on('connect', () => {
      this.isOutageLogged = false;
      log.info('Connected to the MQTT broker');
      for (const message of this.current.values()) this.send(message);
    });
    const logOutage = (error?: Error): void => {
      if (!this.isOutageLogged)
        log.warn(
          { cause: quoteOf(error?.message ?? '', secretsInAddress(url)) },
          'The MQTT broker cannot be reached; recording goes on',
        );
      this.isOutageLogged = true;
    };
    this.client.on('error', logOutage).on('offline', logOutage);
  }

  private send(message: string): void {
    if (this.client.connected) this.client.publish(this.topic, message, { qos: 1 }, () => {});
  }

  update(journeys: readonly LiveJourney[]): void {
    const before = this.current;
    this.current = new Map(journeys.map((journey) => [keyOf(journey), messageOf(journey)]));
    for (const [key, message] of this.current) if (before.get(key) !== message) this.send(message);
  }

  close(): Promise<void> {
    return this.client.endAsync(true);
  }
}
