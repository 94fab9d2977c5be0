import type { XmlNode } from '../../base/xml/tree.js';
import type { DeliveryFile } from '../delivery-file.js';
import { hasUnknownMode, hasUnknownSubmode } from './modes.js';
import { blank, each, has, lacks, lacksAll, type Rule, repeats } from './rule.js';

const LINES_OF_ANY_KIND = ['Line', 'FlexibleLine'];

const colours = (file: DeliveryFile): XmlNode[] =>
  file.lines
    .flatMap((line) => [...line.all('Presentation', '*'), ...line.all('AlternativePresentation', '*')])
    .filter(({ name, text }) => (name === 'Colour' || name === 'TextColour') && text !== '');

function unusedRoutes(frame: XmlNode): XmlNode[] {
  const used = new Set(frame.all('journeyPatterns', 'JourneyPattern').map((pattern) => pattern.ref('RouteRef')));
  return frame.all('routes', 'Route').filter(({ attributes }) => !used.has(attributes.id));
}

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
    find: each(LINES_OF_ANY_KIND, blank('Name')),
  },
  {
    code: 'LINE_3',
    severity: 'warning',
    only: 'line',
    fault: 'A Line has no PublicCode.',
    fix: 'Add the line number that travellers know, if there is one.',
    find: each(LINES_OF_ANY_KIND, blank('PublicCode')),
  },
  {
    code: 'LINE_4',
    severity: 'error',
    only: 'line',
    fault: 'A Line has no TransportMode.',
    fix: 'Add one.',
    find: each(LINES_OF_ANY_KIND, lacks('TransportMode')),
  },
  {
    code: 'LINE_5',
    severity: 'warning',
    only: 'line',
    fault: 'A Line has no TransportSubmode.',
    fix: 'Add one.',
    find: each(LINES_OF_ANY_KIND, lacks('TransportSubmode')),
  },
  {
    code: 'LINE_6',
    severity: 'error',
    only: 'line',
    fault: 'A Route is defined inside a Line.',
    fix: "Move it to the frame's routes.",
    find: each(LINES_OF_ANY_KIND, has('routes', 'Route')),
  },
  {
    code: 'LINE_7',
    severity: 'error',
    only: 'line',
    fault: 'A Line has no RepresentedByGroupRef.',
    fix: 'Refer to its Network or GroupOfLines.',
    find: each(LINES_OF_ANY_KIND, lacks('RepresentedByGroupRef')),
  },
  {
    code: 'LINE_8',
    severity: 'warning',
    only: 'line',
    fault: "A Line's colour is not six characters long.",
    fix: 'Write it as RRGGBB.',
    find: (file) => colours(file).filter(({ text }) => text.length !== 6),
  },
  {
    code: 'LINE_9',
    severity: 'warning',
    only: 'line',
    fault: "A Line's colour does not have six hexadecimal digits.",
    fix: 'Write it as RRGGBB.',
    find: (file) => colours(file).filter(({ text }) => !/[\da-f]{6}/i.test(text)),
  },
  {
    code: 'MISSING_OPERATOR_REF_ON_LINE',
    severity: 'warning',
    only: 'line',
    fault: 'A Line has no OperatorRef.',
    fix: 'Refer to its usual Operator.',
    find: each('Line', lacks('OperatorRef')),
  },
  {
    code: 'TRANSPORT_MODE_ON_LINE',
    severity: 'error',
    only: 'line',
    fault: "A Line's mode is not one of the profile's.",
    fix: 'Use air, bus, cableway, coach, funicular, metro, rail, snowAndIce, taxi, tram or water.',
    find: each(LINES_OF_ANY_KIND, hasUnknownMode),
  },
  {
    code: 'TRANSPORT_SUB_MODE_ON_LINE',
    severity: 'error',
    only: 'line',
    fault: "A Line's submode is not one of the profile's.",
    fix: 'Use one that the Nordic profile lists, or "unknown".',
    find: each(LINES_OF_ANY_KIND, hasUnknownSubmode),
  },
  {
    code: 'DUPLICATE_LINE_NAME',
    severity: 'warning',
    only: 'line',
    fault: 'Two lines have the same Name.',
    fix: 'Name them so that travellers can tell them apart.',
    find: (file, { lineNames }) =>
      file.lines.flatMap((line) => {
        const name = line.value('Name') ?? '';
        return lineNames.has(name) ? [[line, `"${name}" is also the name of the line in ${lineNames.get(name)}.`]] : [];
      }),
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
    find: each('Route', blank('Name')),
  },
  {
    code: 'ROUTE_3',
    severity: 'error',
    only: 'line',
    fault: 'A Route has no LineRef.',
    fix: 'Refer to its line.',
    find: each('Route', lacksAll('LineRef', 'FlexibleLineRef')),
  },
  {
    code: 'ROUTE_4',
    severity: 'error',
    only: 'line',
    fault: 'A Route has no pointsInSequence.',
    fix: 'List its RoutePoints.',
    find: each('Route', lacks('pointsInSequence')),
  },
  {
    code: 'ROUTE_5',
    severity: 'warning',
    only: 'line',
    fault: 'A Route has a DirectionRef.',
    fix: 'Use DirectionType instead.',
    find: each('Route', has('DirectionRef')),
  },
  {
    code: 'ROUTE_6',
    severity: 'warning',
    only: 'line',
    fault: 'Two points of a Route have the same order.',
    fix: 'Number them upwards.',
    find: (file) =>
      file
        .all('Route')
        .flatMap((route) =>
          repeats(route.all('pointsInSequence', 'PointOnRoute'), ({ attributes }) => attributes.order),
        ),
  },
  {
    code: 'ROUTE_7',
    severity: 'error',
    only: 'line',
    fault: 'No JourneyPattern uses a Route.',
    fix: 'Remove the Route, or add its pattern.',
    find: (file) => file.all('ServiceFrame').flatMap(unusedRoutes),
  },
];
