// Makes the "Not checked" section of a validation report. A rule's code stands for its whole group here: a profile with
// NOT_A_ZIP_FILE checks the archive, one with NETEX_ID_5 references, and one with AUTHORITY_REF authorities.
import type { Bundle } from '../base/files/member.js';
import { counted, listed } from '../base/wording.js';
import type { ProfileName } from '../settings/definitions.js';
import { interchangesOf } from './memories/interchanges.js';
import { stopPointsOf } from './memories/stops.js';
import { hasRule } from './profiles.js';
import type { Delivery } from './reading/delivery.js';
import type { NotChecked } from './report.js';
import { gapsOfWhole } from './rules/general/gaps.js';
import { assumptionsOf } from './rules/references.js';
import type { SchemaChoice } from './schema-choice.js';
import { HOW_TO_GET_XSD } from './schemas.js';

export interface Coverage {
  bundle: Bundle;
  profile: ProfileName;
  delivery: Delivery;
  schemas: SchemaChoice;
  /** The names of the files that were not read. */
  passedOver: string[];
}

/** Everything that the profile asks and this validation did not check, so that a pass claims no more than it is. */
export function notChecked({ bundle, profile, delivery, schemas, passedOver }: Coverage): NotChecked[] {
  const has = (code: string): boolean => hasRule(profile, code);
  const unreadable = delivery.files.filter(({ isUnreadable }) => isUnreadable).map(({ name }) => name);
  const { unplaced } = stopPointsOf(delivery);
  const { dependOnOrder, trustsQuays } = assumptionsOf(delivery);
  const inOrder = [...dependOnOrder];
  const contractUsed = schemas.kind === 'contract' ? ", so rutefly's own, narrower schema was used" : '';
  const ofInterchanges =
    interchangesOf(delivery).length > 0 ? ' So no interchange was compared with its journeys.' : '';
  const whatPlaces = delivery.reading.ownStops === 'file' ? 'Only a SiteFrame in the same file' : 'A stop register';
  const gaps: [applies: boolean, what: string, why: string][] = [
    [!schemas.hasOfficial, 'The official XSD', `It is not installed${contractUsed}. ${HOW_TO_GET_XSD}`],
    [schemas.notes.length > 0, 'The schema version asked for', schemas.notes.join(' ')],
    [has('NOT_A_ZIP_FILE') && bundle.kind !== 'zip', 'Archive layout', 'The delivery was not given as a zip.'],
    [
      passedOver.length > 0,
      'Other files',
      `Only files that end in .xml are read, so these were skipped: ${listed(passedOver)}.`,
    ],
    [
      unreadable.length > 0,
      'The rest of unreadable files',
      `${listed(unreadable)} could not be read as ${profile === 'siri' ? 'SIRI' : 'NeTEx'}.${ofInterchanges}`,
    ],
    [has('NETEX_ID_5') && !delivery.hasAllSharedFiles, 'References between files', 'A shared file could not be read.'],
    ...(delivery.reading.isWhole ? gapsOfWhole(delivery) : []),
    [
      inOrder.length > 0,
      'The order of shared files',
      `${listed(inOrder)} refers into another shared file. ` +
        `Entur reads shared files in no fixed order, and rejects a reference into a file that it has not read yet.`,
    ],
    [
      trustsQuays,
      'Whether quays exist',
      'No stop register was given, so any NSR quay or stop place is assumed to exist. Give a register with --stops.',
    ],
    [
      unplaced.size > 0,
      'Distances, speeds and modes at some stops',
      `No coordinates are known for ${counted(unplaced.size, 'stop')}. ${whatPlaces} can give their coordinates and modes.`,
    ],
    [
      has('AUTHORITY_REF') && !delivery.registers.organisations,
      'The organisation register',
      'Only Entur knows which authorities it has an agreement with. Give their ids with --organisations.',
    ],
    [
      profile === 'epip',
      'The rest of EPIP',
      'Beyond the schemas, only the types of frames and the order of passing times are checked.',
    ],
    [
      profile === 'siri',
      "Any profile's rules",
      'The XSD alone does not compare times, or look up journeys and stops in a timetable.',
    ],
    [
      profile === 'schema',
      "Any profile's rules",
      'The XSD alone does not follow references between files, or compare times. For that, use --profile general.',
    ],
  ];
  return gaps.filter(([applies]) => applies).map(([applies, what, why]) => ({ what, why, applies }));
}
