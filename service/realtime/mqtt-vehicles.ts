import type { MqttClient } from 'mqtt';
import type { LiveVehicle } from '../../formats/live/live-vehicle.js';
import { vehiclesAt } from './live.js';
import { vehicleJson } from './vehicle-json.js';

/**
 * Sends each vehicle that has changed to an MQTT broker, as JSON, and says when one is gone. The messages are at QoS 0
 * and are not retained, so that the broker keeps no old position for a subscriber that is away.
 */
export class VehiclePublisher {
  /** The vehicles that were current after the last poll. */
  private vehicles: readonly LiveVehicle[] = [];
  /** The last message that was sent of each vehicle, by its id. */
  private sent = new Map<string, string>();

  constructor(
    private readonly client: MqttClient,
    private readonly topic: string,
    private readonly now: () => number,
  ) {
    client.on('connect', () => this.sendNews(new Map()));
  }

  /** `known` has the messages that need not be sent again. */
  private sendNews(known: ReadonlyMap<string, string>): void {
    if (!this.client.connected) return;
    const current = vehiclesAt({ vehicles: this.vehicles }, this.now());
    const messages = new Map(current.map((vehicle) => [vehicle.id, JSON.stringify(vehicleJson(vehicle))]));
    for (const id of this.sent.keys())
      if (!messages.has(id)) this.client.publish(this.topic, JSON.stringify({ id, isGone: true }));
    for (const [id, message] of messages) if (known.get(id) !== message) this.client.publish(this.topic, message);
    this.sent = messages;
  }

  update(vehicles: readonly LiveVehicle[]): void {
    this.vehicles = vehicles;
    this.sendNews(this.sent);
  }
}
