import type { Bundle } from '../base/files/member.js';
import { counted, listed } from '../base/wording.js';
import type { DeliveryIndex } from './delivery-index.js';
import type { NotChecked, SchemaKind } from './report.js';
import { LEFT_OUT } from './rules/catalogue.js';
import { HOW_TO_GET_XSD } from './schemas.js';

export interface Coverage {
  bundle: Bundle;
  schema: SchemaKind;
  /** How many schemas were used. */
  schemas: number;
  index: DeliveryIndex;
  vocabulary: ReadonlySet<string>;
  /** The schema versions that the files ask for. */
  versions: ReadonlySet<string>;
  unparsed: string[];
  passedOver: string[];
}

function notCheckedOfEpip(schemas: number): NotChecked[] {
  const rest = {
    what: 'The rest of EPIP',
    why: 'Beyond the schemas, only the types of frames and the order of passing times are checked.',
    applies: true,
  };
  return schemas > 1
    ? [rest]
    : [{ what: 'The full NeTEx schema', why: `It is not installed. ${HOW_TO_GET_XSD}`, applies: true }, rest];
}

/** Everything that Entur checks and this validation did not, so that a pass claims no more than it is. */
export function notChecked({
  bundle,
  schema,
  schemas,
  index,
  vocabulary,
  versions,
  unparsed,
  passedOver,
}: Coverage): NotChecked[] {
  if (schema === 'epip') return notCheckedOfEpip(schemas);
  const otherVersions = [...versions].filter((version) => /^1\.1[1-46]$/.test(version));
  const gaps: [applies: boolean, what: string, why: string][] = [
    [
      schema !== 'official',
      'The official XSD',
      `It is not installed${schema === 'contract' ? ", so rutefly's contract schema was used" : ''}. ${HOW_TO_GET_XSD}`,
    ],
    [
      schema === 'official' && otherVersions.length > 0,
      'The schema version asked for',
      `Files ask for NeTEx ${otherVersions.join(', ')}, and were held to the installed schema, normally 1.15.`,
    ],
    [bundle.kind !== 'zip', 'Archive layout', 'The delivery was not given as a zip.'],
    [passedOver.length > 0, 'Other files', `Only files that end in .xml are read, which leaves ${listed(passedOver)}.`],
    [unparsed.length > 0, 'Rules in unreadable files', `${listed(unparsed)} could not be read as NeTEx.`],
    [!index.hasAllSharedFiles, 'References between files', 'A shared file could not be read.'],
    [
      !index.known.register,
      'Whether quays exist',
      'No stop register was given, so any NSR quay or stop place is taken on trust.',
    ],
    [
      index.unplaced.size > 0,
      'Some distances and speeds',
      `No coordinates are known for ${counted(index.unplaced.size, 'stop')}. A stop register would give them.`,
    ],
    [true, 'The organisation register', 'Only Entur knows which authorities it has an agreement with.'],
  ];
  const leftOut = LEFT_OUT.map(({ subject, elements }) => {
    const isUsed = elements.some((name) => vocabulary.has(name));
    return {
      what: subject,
      why: `rutefly has no rules for this, ${isUsed ? 'and the delivery uses it' : 'nor does the delivery use it'}.`,
      applies: isUsed,
    };
  });
  return [...gaps.filter(([applies]) => applies).map(([, what, why]) => ({ what, why, applies: true })), ...leftOut];
}
