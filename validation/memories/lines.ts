// Remembers the lines of each file, and which lines are by air, for the rules that run after those elements are read.
import { isWithdrawn } from '../../formats/netex/values.js';
import type { Id, Spot } from '../reading/delivery.js';
import { type Element, spotOf } from '../reading/element.js';
import { type HandOver, handover } from '../reading/handover.js';
import { gathered, perDelivery, perWhole } from '../reading/memory.js';
import { frameSetOf } from './frames.js';
import { ANY_LINE, LINE } from './paths.js';

export interface Mode {
  mode: string;
  submode: string;
}

/** Whether a line, a stop or a journey tells a traveller whom to contact to book, and when. */
export interface Booking {
  whom: boolean;
  when: boolean;
}

export interface Line extends Mode {
  spot: Spot;
  /** Empty unless it is a FlexibleLine, with a type. */
  flexibleType: string;
  isFlexible: boolean;
  hasOperator: boolean;
  booking: Booking;
  /** The same for all objects in one CompositeFrame. */
  frameSet: number;
}

export const modeOf = (node: Element): Mode => ({
  mode: node.file.textOf(node.keptValue('TransportMode')),
  submode: node.file.textOf(node.keptValue('TransportSubmode', '*')),
});

export const bookingOf = (node?: Element): Booking => ({
  whom: node?.child('BookingContact') !== undefined,
  when: (node?.child('BookWhen') ?? node?.child('MinimumBookingPeriod')) !== undefined,
});

const readLine = (node: Element): Line => ({
  ...modeOf(node),
  spot: spotOf(node),
  flexibleType: node.file.textOf(node.keptValue('FlexibleLineType')),
  isFlexible: node.name === 'FlexibleLine',
  hasOperator: node.child('OperatorRef') !== undefined,
  booking: bookingOf(node),
  frameSet: frameSetOf(node),
});

export const linesIn = gathered(LINE, readLine);

export const airLines = perDelivery(() => new Set<Id>(), {
  [LINE](ids, node): void {
    if (modeOf(node).mode !== 'air') return;
    ids.add(node.id);
    handOverAirLine(node.file).id(node.id);
  },
});

const handOverAirLine: HandOver = handover('air line', (row) => airLines(row.delivery).add(row.id()));

/** The line that an element names. */
export const lineOf = (node: Element): Id => node.targetOf('LineRef') || node.targetOf('FlexibleLineRef');

/** The lines of a delivery that is read as a whole, and the line of each route. `routed` are lines that list routes. */
export const networkOf = perWhole(
  () => ({ lines: new Map<Id, Line>(), routes: new Map<Id, Id>(), routed: new Set<Id>() }),
  {
    [ANY_LINE]({ lines, routes, routed }, node): void {
      if (!node.id || isWithdrawn(node)) return;
      lines.set(node.id, readLine(node));
      for (const route of node.all('routes', '*')) {
        routes.set(route.id || route.target, node.id);
        routed.add(node.id);
      }
    },
    '//Route|FlexibleRoute': ({ routes }, node) => lineOf(node) && routes.set(node.id, lineOf(node)),
  },
);
