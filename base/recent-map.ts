/**
 * A map that forgets the entries which are no longer used, so that a cache in a long-running process stays level.
 * An entry lasts at least one `period` after its last use, and is gone after two.
 */
export class RecentMap<Key, Value> {
  private current = new Map<Key, Value>();
  private previous = new Map<Key, Value>();
  private periodStart = -Infinity;

  constructor(private readonly period: number) {}

  get(key: Key): Value | undefined {
    if (this.current.has(key)) return this.current.get(key);
    const value = this.previous.get(key);
    if (value !== undefined) this.current.set(key, value);
    return value;
  }

  /** Unlike `get`, this does not count as a use. */
  has = (key: Key): boolean => this.current.has(key) || this.previous.has(key);

  set(key: Key, value: Value): void {
    this.current.set(key, value);
  }

  /** Tells the map the time. It has no clock of its own, since a replay goes by the times of its responses. */
  forgetUnused(now: number): void {
    if (Math.abs(now - this.periodStart) < this.period) return;
    this.previous = this.current;
    this.current = new Map();
    this.periodStart = now;
  }
}
