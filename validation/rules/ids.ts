// The rules on ids, versions and codespaces. An id has the form ABC:Type:value, where ABC is the provider's codespace.
// The path `@id` stands for every element that has an id. A shared file has a name that starts with an underscore.
import { afterDefinition, handOverOccurrence, ROLES } from '../memories/ids-across-files.js';
import type { Delivery } from '../reading/delivery.js';
import { type Element, Spots, spotOf } from '../reading/element.js';
import { handover } from '../reading/handover.js';
import { gathered, perFile } from '../reading/memory.js';
import { ROOT } from '../reading/steps.js';
import { type Check, each, type Rule } from './rule.js';

/** The codespaces that any provider may use. */
const COMMON_CODESPACES = ['NSR', 'PEN'];
const WELL_FORMED = /^[A-Z]{3}:[A-Za-z]*:[\w-]*$/;
/** The elements whose id may be defined in several files. */
const MAY_REPEAT = new Set([
  'CompositeFrame',
  'ResourceFrame',
  'SiteFrame',
  'ServiceFrame',
  'ServiceCalendarFrame',
  'TimetableFrame',
  'VehicleScheduleFrame',
  'AvailabilityCondition',
  'Block',
  'NoticeAssignment',
  'PassengerStopAssignment',
  'PointProjection',
  'RoutePoint',
  'ScheduledStopPoint',
  'ServiceFacilitySet',
  'ServiceLinkInJourneyPattern',
]);

const idOf = (node: Element): string => node.attributes.id ?? '';
/** The type starts at index 4, after `ABC:`. */
const namesItsType = (node: Element): boolean =>
  idOf(node).indexOf(node.name, 4) === 4 && idOf(node)[4 + node.name.length] === ':';
const isAllowed = (code: string, { codespace }: Delivery): boolean =>
  !codespace || code === codespace || COMMON_CODESPACES.includes(code);
const hasItsUrl = (node: Element): boolean =>
  node.value('XmlnsUrl') === `http://www.rutebanken.org/ns/${node.value('Xmlns')?.toLowerCase()}`;

const handOverCodespace = handover('codespace', (row) => {
  const codespace = row.value<string | undefined>();
  row.delivery.codespace ??= codespace;
});

type ByCodespace = Map<string, { operators: Spots; others: Spots }>;

/**
 * The well-formed ids that may have the wrong codespace, by that codespace. If the user gave no codespace, the
 * provider's is taken to be the one that most ids have in the first file.
 */
const doubtful = perFile((): ByCodespace => new Map(), {
  '@id'(byCodespace, node): void {
    const { file } = node;
    const code = idOf(node).slice(0, 3);
    if (code === file.delivery.codespace || COMMON_CODESPACES.includes(code) || !WELL_FORMED.test(idOf(node))) return;
    if (!byCodespace.has(code)) byCodespace.set(code, { operators: new Spots(file), others: new Spots(file) });
    byCodespace.get(code)?.[node.name === 'Operator' ? 'operators' : 'others'].push(node);
  },
  [ROOT](byCodespace, { file }): void {
    const { delivery } = file;
    const counts = [...byCodespace].map(([code, { operators, others }]) => ({
      code,
      ids: operators.length + others.length,
    }));
    delivery.codespace ??= counts.sort((a, b) => b.ids - a.ids)[0]?.code;
    handOverCodespace(file).value(delivery.codespace);
  },
});

/**
 * Finds the ids in a codespace that the provider may not use: those of Operators, of other elements, or both. If the
 * shared files do not tell the provider's, an earlier line file may.
 */
export const ofOtherCodespaces = (...kinds: ('operators' | 'others')[]): Check => ({
  inFile(file, _, handOver): void {
    for (const [code, ids] of doubtful(file)) {
      if (code === file.delivery.shared.codespace) continue;
      const codeId = file.delivery.texts.numberOf(code);
      for (const spots of kinds.map((kind) => ids[kind]))
        for (let index = 0; index < spots.length; index++) handOver(file).spot(spots.at(index)).id(codeId);
    }
  },
  inTurn(row, raise): void {
    const spot = row.spot();
    const code = row.file.textOf(row.id());
    if (!isAllowed(code, row.delivery))
      raise(spot, `The id has the codespace ${code}, and the provider's is ${row.delivery.codespace}.`);
  },
});

const declared = gathered('*/codespaces/Codespace', (node) => ({
  spot: spotOf(node),
  code: structuredClone(node.value('Xmlns') ?? ''),
  hasItsUrl: hasItsUrl(node),
}));

const foreignCodespaces: Check = {
  inFile(file, _, handOver): void {
    for (const { spot, code, hasItsUrl } of declared(file)) handOver(file).spot(spot).value(code).value(hasItsUrl);
  },
  inTurn(row, raise): void {
    const spot = row.spot();
    const code = row.value<string>();
    const hasUrl = row.value<boolean>();
    if (!hasUrl || !isAllowed(code, row.delivery)) raise(spot);
  },
};

/** Finds the ids of the shared files, or of the line files, that an earlier file has defined. */
const definedBefore = (isShared: boolean): Check => ({
  at: ['@id'],
  inElement(node): void {
    handOverOccurrence(node.id, MAY_REPEAT.has(node.name) ? ROLES.repeatableDefinition : ROLES.definition, node);
  },
  inDelivery(delivery, raise): void {
    for (const { id, first, file, line, column } of afterDefinition(delivery, ROLES.definition))
      if (file.isShared === isShared && first !== file)
        raise({ file, line, column, objectId: delivery.texts.numberOf(id) }, `${id} is also defined in ${first.name}.`);
  },
});

export const IDS: Rule[] = [
  {
    code: 'NETEX_ID_1',
    severity: 'error',
    only: 'line',
    fault: 'A line file defines an id that another file defines too.',
    fix: 'Give each object its own id, or move the object to a shared file.',
    find: definedBefore(false),
  },
  {
    code: 'NETEX_ID_10',
    severity: 'warning',
    only: 'shared',
    fault: 'Two shared files define the same id.',
    fix: 'Define the object in one of them.',
    find: definedBefore(true),
  },
  {
    code: 'NETEX_ID_2',
    severity: 'error',
    fault: 'An id is not of the form ABC:Type:value.',
    fix: 'Use three capitals, the element name, and a value of ASCII letters, digits, _ and -.',
    find: each('@id', (node) => !WELL_FORMED.test(idOf(node))),
  },
  {
    code: 'NETEX_ID_3',
    severity: 'error',
    fault: "An id's middle part is not the name of its element.",
    fix: 'Put the element name there.',
    find: each('@id', (node) => !namesItsType(node) && WELL_FORMED.test(idOf(node))),
  },
  {
    code: 'NETEX_ID_4',
    severity: 'error',
    fault: "An id's codespace is not the provider's, NSR or PEN.",
    fix: 'Start every id with your codespace. If rutefly took the wrong one for yours, give --codespace, or the setting codespace in a run.',
    find: ofOtherCodespaces('operators', 'others'),
  },
  {
    code: 'NETEX_ID_8',
    severity: 'error',
    fault: 'An element has an id but no version.',
    fix: 'Add a version attribute.',
    find: each('@id', ({ version }) => version === 0),
  },
  {
    code: 'VERSION_NON_NUMERIC',
    severity: 'warning',
    fault: 'A version is neither a number nor "any".',
    fix: 'Use a whole number.',
    find: each(
      '@version',
      ({ attributes: { version = '' } }) => version !== '1' && !/^\s*(-?\d+(\.\d*)?|any)\s*$/.test(version),
    ),
  },
  {
    code: 'CODESPACE',
    severity: 'error',
    fault: "A Codespace is not the provider's, NSR's or PEN's, with its URL.",
    fix: 'Declare only those. The URL is http://www.rutebanken.org/ns/ and the code in lower case.',
    find: foreignCodespaces,
  },
  {
    code: 'NSR_CODESPACE',
    severity: 'error',
    fault: 'A CompositeFrame does not declare the NSR codespace exactly once.',
    fix: 'Declare a Codespace with Xmlns NSR and XmlnsUrl http://www.rutebanken.org/ns/nsr.',
    find: each(
      'CompositeFrame',
      (frame) =>
        frame.all('codespaces', 'Codespace').filter((node) => node.value('Xmlns') === 'NSR' && hasItsUrl(node))
          .length !== 1,
    ),
  },
];
