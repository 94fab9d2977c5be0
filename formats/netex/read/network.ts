// Reads organisations, networks, lines, routes and destination displays.
// Each extractor turns one kind of element into rows of the source tables. `node.key` is the element's id.
// Reading a value "takes" its element, and so do `take` and `pass`. What stays untaken is reported as not carried.
import { wheelchairAccessOf } from '../values.js';
import { versionOf } from '../version-number.js';
import { detailsOf, gtfsOf, noticesOf, signOfText } from './details.js';
import { lineModeOf } from './line-mode.js';
import type { ReadNode } from './read-node.js';
import type { Extractor, Extractors, Row } from './sink.js';
import { validityOf } from './validity.js';

const LINE_REFS = ['LineRef', 'FlexibleLineRef'];

/** The id and version that the first of some elements refers to, by a child with one of these names. */
function firstNamed(holders: (ReadNode | undefined)[], names: string[]): { id?: string; version?: number } {
  for (const holder of holders) {
    const name = names.find((each) => holder?.child(each));
    if (holder && name)
      return { id: holder.ref(name), version: versionOf(holder.child(name) as ReadNode) || undefined };
  }
  return {};
}

/** The columns for the line that an object names, itself or else in one of its views. */
export function namedLine(...holders: (ReadNode | undefined)[]): Row {
  const { id, version } = firstNamed(holders, LINE_REFS);
  return { line_id: id, line_version: version };
}

/** The same for its route. */
export function namedRoute(...holders: (ReadNode | undefined)[]): Row {
  const { id, version } = firstNamed(holders, ['RouteRef']);
  return { route_id: id, route_version: version };
}

/** An organisation's `Url` or `Phone`, or else that of its customer service. */
function contact(node: ReadNode, way: string): string | undefined {
  const own = node.value('ContactDetails', way);
  const [ofService] = node.all('CustomerServiceContactDetails', way);
  // A second, different value stays untaken, and so is counted as not carried.
  if (own !== undefined && own !== ofService?.text) return own;
  return ofService?.take().text || own;
}

const organisation: Extractor = (node, { add }) =>
  add('organisations', {
    id: node.key,
    type: node.name,
    name: node.value('Name') ?? node.value('ShortName'),
    legal_name: node.value('LegalName'),
    company_number: node.value('CompanyNumber'),
    url: contact(node, 'Url'),
    phone: contact(node, 'Phone'),
    time_zone: node.value('Locale', 'TimeZone'),
    gtfs: gtfsOf(node),
  });

/** A line's number, or else its ShortName. A ShortName that only repeats it is no loss. */
function lineCodeOf(node: ReadNode): string | undefined {
  const code = node.value('PublicCode') ?? node.value('ShortName');
  if (node.child('ShortName')?.text === code) node.pass('ShortName');
  return code;
}

const line: Extractor = (node, sink) =>
  sink.add('lines', {
    ...detailsOf(node),
    id: node.key,
    line: node.line,
    version: versionOf(node),
    name: node.value('Name'),
    public_code: lineCodeOf(node),
    ...lineModeOf(node),
    operator_id: node.ref('OperatorRef') ?? node.child('additionalOperators')?.ref('OperatorRef'),
    authority_id: node.ref('AuthorityRef'),
    group_id: node.ref('RepresentedByGroupRef'),
    colour: node.value('Presentation', 'Colour'),
    text_colour: node.value('Presentation', 'TextColour'),
    is_flexible: node.name === 'FlexibleLine',
    is_withdrawn: node.isWithdrawn,
    route_ids: node.refs('routes', '*'),
    validity_ids: validityOf(node, sink),
    wheelchair_access: wheelchairAccessOf(node),
    notice_ids: noticesOf(node),
  });

export const NETWORK: Extractors = {
  Authority: organisation,
  Operator: organisation,
  GeneralOrganisation: organisation,
  Network(node, { add }): void {
    const network = { network_id: node.key, name: node.value('Name'), authority_id: node.ref('AuthorityRef') };
    for (const group of [node, ...node.all('groupsOfLines', 'GroupOfLines')])
      add('groups', { ...network, id: group.key, line_ids: group.refs('members', '*') });
  },
  // A Branding's name is no loss: the writer makes a Branding anew from the operator's name.
  Branding: (node) => node.pass('Name'),
  Line: line,
  FlexibleLine: line,
  Direction: (node, { add }) => add('directions', { id: node.key, direction: node.value('DirectionType') }),
  Route: (node, sink) =>
    sink.add('routes', {
      id: node.key,
      ...namedLine(node),
      is_withdrawn: node.isWithdrawn,
      version: versionOf(node),
      name: node.value('Name'),
      direction: node.value('DirectionType'),
      direction_id: node.ref('DirectionRef'),
      validity_ids: validityOf(node, sink),
    }),
  DestinationDisplay: (node, sink) =>
    sink.add('destinations', {
      id: node.key,
      front_text: node.value('FrontText') ?? node.value('Name'),
      via_ids: node
        .all('vias', 'Via')
        .flatMap((via) => via.ref('DestinationDisplayRef') ?? signOfText(via.value('Name'), sink) ?? []),
    }),
};
