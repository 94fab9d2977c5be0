// The rules on lines and routes.
import { airLines } from '../memories/lines.js';
import { LINE, PATTERN, ROUTE } from '../memories/paths.js';
import type { Id, Spot } from '../reading/delivery.js';
import { type Element, spotOf } from '../reading/element.js';
import { gathered, perDelivery, perFile } from '../reading/memory.js';
import { unknownModes, unknownSubmodes } from './modes.js';
import { blank, type Check, each, has, inFile, lacks, lacksAll, type Rule, repeatedInList } from './rule.js';

const COLOUR = `${LINE}/Presentation|AlternativePresentation/Colour|TextColour`;

/** Marks a rule's findings as expected on a line that goes by air. */
const forFlights =
  (reason: string): Rule['expected'] =>
  ({ file, objectId }: Spot) =>
    airLines(file.delivery).has(objectId) ? reason : undefined;

/** For each line name, the first file that had it. */
const lineNames = perDelivery(() => new Map<Id, string>());

const repeatedNames: Check = {
  at: [LINE],
  inElement: (line, _, handOver) =>
    handOver(line.file)
      .spot(line)
      .id(line.file.delivery.texts.numberOf(line.value('Name'))),
  inTurn(row, raise): void {
    const spot = row.spot();
    const name = row.id();
    const names = lineNames(row.delivery);
    if (names.has(name)) raise(spot, `"${row.file.textOf(name)}" is also the name of the line in ${names.get(name)}.`);
    else if (name) names.set(name, row.file.name);
  },
};

/** A route's id together with its frame, since a pattern must be in the same frame to count as using it. */
const keyOf = (node: Element, id: Id): string => `${node.parent?.parent?.ordinal} ${id}`;
const routes = gathered(ROUTE, (node) => ({ spot: spotOf(node), key: keyOf(node, node.id) }));
const usedRoutes = perFile(() => new Set<string>(), {
  [PATTERN]: (used, node) => used.add(keyOf(node, node.targetOf('RouteRef'))),
});

export const LINES: Rule[] = [
  {
    code: 'LINE_1',
    severity: 'error',
    only: 'line',
    fault: "A line file's ServiceFrame does not hold exactly one Line.",
    fix: 'Put each line in a file of its own. If this is a shared file, start its name with _.',
    find: each('ServiceFrame', (frame) => frame.all('lines', '*').length !== 1),
  },
  {
    code: 'LINE_2',
    severity: 'error',
    only: 'line',
    fault: 'A Line has no Name.',
    fix: 'Add one.',
    find: each(LINE, blank('Name')),
  },
  {
    code: 'LINE_3',
    severity: 'warning',
    only: 'line',
    fault: 'A Line has no PublicCode.',
    fix: 'Add the line number that travellers know, if there is one.',
    expected: forFlights('Flights have numbers, but their lines do not.'),
    find: each(LINE, blank('PublicCode')),
  },
  {
    code: 'LINE_4',
    severity: 'error',
    only: 'line',
    fault: 'A Line has no TransportMode.',
    fix: 'Add one.',
    find: each(LINE, lacks('TransportMode')),
  },
  {
    code: 'LINE_5',
    severity: 'warning',
    only: 'line',
    fault: 'A Line has no TransportSubmode.',
    fix: 'Add one.',
    find: each(LINE, lacks('TransportSubmode')),
  },
  {
    code: 'LINE_6',
    severity: 'error',
    only: 'line',
    fault: 'A Route is defined inside a Line.',
    fix: "Move it to the frame's routes.",
    find: each(`${LINE}/routes/Route`),
  },
  {
    code: 'LINE_7',
    severity: 'error',
    only: 'line',
    fault: 'A Line has no RepresentedByGroupRef.',
    fix: 'Refer to its Network or GroupOfLines.',
    find: each(LINE, lacks('RepresentedByGroupRef')),
  },
  {
    code: 'LINE_8',
    severity: 'warning',
    only: 'line',
    fault: "A Line's colour is not six characters long.",
    fix: 'Write it as RRGGBB.',
    find: each(COLOUR, ({ text }) => text !== '' && text.length !== 6),
  },
  {
    code: 'LINE_9',
    severity: 'warning',
    only: 'line',
    fault: "A Line's colour does not have six hexadecimal digits.",
    fix: 'Write it as RRGGBB.',
    find: each(COLOUR, ({ text }) => text !== '' && !/[\da-f]{6}/i.test(text)),
  },
  {
    code: 'MISSING_OPERATOR_REF_ON_LINE',
    severity: 'warning',
    only: 'line',
    fault: 'A Line has no OperatorRef.',
    fix: 'Refer to its usual Operator.',
    find: each('ServiceFrame/lines/Line', lacks('OperatorRef')),
  },
  {
    code: 'TRANSPORT_MODE_ON_LINE',
    severity: 'error',
    only: 'line',
    fault: "A Line's mode is not one of the profile's.",
    fix: 'Use air, bus, cableway, coach, funicular, metro, rail, snowAndIce, taxi, tram or water.',
    find: unknownModes(LINE),
  },
  {
    code: 'TRANSPORT_SUB_MODE_ON_LINE',
    severity: 'error',
    only: 'line',
    fault: "A Line's submode is not one of the profile's.",
    fix: 'Use one that the Nordic profile lists, or "unknown".',
    find: unknownSubmodes(LINE),
  },
  {
    code: 'DUPLICATE_LINE_NAME',
    severity: 'warning',
    only: 'line',
    fault: 'Two lines have the same Name.',
    fix: 'Name them so that travellers can tell them apart.',
    isSemanticCheck: true,
    expected: forFlights('A line is named after its end airports, and several airlines fly between the same two.'),
    find: repeatedNames,
  },
];

export const ROUTES: Rule[] = [
  {
    code: 'ROUTE_1',
    severity: 'error',
    only: 'line',
    fault: "A line file's ServiceFrame has no Route.",
    fix: 'Add a Route for each sequence of stops.',
    find: each('ServiceFrame', lacks('routes', 'Route')),
  },
  {
    code: 'ROUTE_2',
    severity: 'error',
    only: 'line',
    fault: 'A Route has no Name.',
    fix: 'Add one.',
    find: each(ROUTE, blank('Name')),
  },
  {
    code: 'ROUTE_3',
    severity: 'error',
    only: 'line',
    fault: 'A Route has no LineRef.',
    fix: 'Refer to its line.',
    find: each(ROUTE, lacksAll('LineRef', 'FlexibleLineRef')),
  },
  {
    code: 'ROUTE_4',
    severity: 'error',
    only: 'line',
    fault: 'A Route has no pointsInSequence.',
    fix: 'List its RoutePoints.',
    find: each(ROUTE, lacks('pointsInSequence')),
  },
  {
    code: 'ROUTE_5',
    severity: 'warning',
    only: 'line',
    fault: 'A Route has a DirectionRef.',
    fix: 'Use DirectionType instead.',
    find: each(ROUTE, has('DirectionRef')),
  },
  {
    code: 'ROUTE_6',
    severity: 'warning',
    only: 'line',
    fault: 'Two points of a Route have the same order.',
    fix: 'Number them upwards.',
    find: repeatedInList(`${ROUTE}/pointsInSequence/PointOnRoute`, ({ attributes }) => attributes.order),
  },
  {
    code: 'ROUTE_7',
    severity: 'error',
    only: 'line',
    fault: 'A Route is not used by any JourneyPattern.',
    fix: 'Remove the Route, or add its pattern.',
    find: inFile((file) => routes(file).flatMap(({ spot, key }) => (usedRoutes(file).has(key) ? [] : [spot]))),
  },
];
