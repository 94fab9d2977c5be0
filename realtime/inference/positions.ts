import type { Position } from './moves.js';

export interface Reported extends Position {
  /** Set on the first position that the vehicle reported after it had changed from this journey to another. */
  isOnNextJourney?: boolean;
}

/** At most one position is kept for each ten seconds, so a source that is polled often cannot fill the memory. */
const PERIOD = 10_000;

const NUMBERS_EACH = 5;

const periodOf = (at: number): number => Math.floor(at / PERIOD);

/** One vehicle's positions on one journey. A large fleet has a million in memory, so they are held as plain numbers. */
export class Positions {
  private readonly numbers: number[] = [];

  /** The positions may be added in any order. */
  add({ at, point, hasOwnTime, isOnNextJourney = false }: Reported): void {
    const { numbers } = this;
    const period = periodOf(at);
    for (let index = 0; index < numbers.length; index += NUMBERS_EACH)
      if (periodOf(numbers[index] as number) === period) return;
    numbers.push(at, point[0], point[1], Number(hasOwnTime), Number(isOnNextJourney));
  }

  inOrder(): Reported[] {
    const positions: Reported[] = [];
    for (let index = 0; index < this.numbers.length; index += NUMBERS_EACH) {
      const field = (offset: number): number => this.numbers[index + offset] as number;
      positions.push({
        at: field(0),
        point: [field(1), field(2)],
        hasOwnTime: field(3) === 1,
        isOnNextJourney: field(4) === 1,
      });
    }
    return positions.sort((a, b) => a.at - b.at);
  }
}
