// Remembers each reference that its own file does not resolve, so that the rules can look for it in the shared files.
// A shared file is one whose name starts with an underscore. Other files may refer to its objects.
import { Column } from '../../base/compact/column.js';
import type { DeliveryFile, Id, Spot } from '../reading/delivery.js';
import { type Element, Spots } from '../reading/element.js';
import { perFile } from '../reading/memory.js';
import { ROOT } from '../reading/steps.js';
import { defines } from './ids.js';

/** A reference that matches no id and version in its own file. */
export interface Outward {
  spot: Spot;
  name: string;
  target: Id;
  /** It names an id of its own file, and lacks only the version. */
  isUnversioned: boolean;
  /** Whether Entur lets it match nothing, or it matches an object in its own file that has no version either. */
  mayDangle: boolean;
}

/** The middle part of an id: `Line` in `ABC:Line:1`. */
export const typeIn = (ref: string): string => ref.slice(ref.indexOf(':') + 1, ref.lastIndexOf(':'));

/** Whether Entur lets this reference match nothing. */
function mayDangle(node: Element): boolean {
  const { name, attributes, file } = node;
  const type = typeIn(attributes.ref ?? '');
  const container = file.delivery.reading.mayDangle?.[name];
  return (
    (name === 'FromPointRef' && type === 'ScheduledStopPoint') ||
    (name === 'FromJourneyRef' && type.includes('ServiceJourney')) ||
    ((type.includes('ServiceJourney') || type === 'DeadRun') && node.isInside('Block')) ||
    (name === 'LineRef' && node.isInside('InterchangeRule')) ||
    (container !== undefined && node.isInside(container)) ||
    name === 'VehicleTypeRef' ||
    name === 'VehicleRef' ||
    attributes.ref?.startsWith('PEN:TrainElement:') === true
  );
}

// The bits of a pending reference's flags.
const MAY_DANGLE = 1;
const RESOLVED = 2;
const UNVERSIONED = 4;

/**
 * The references that matched nothing when they were read. When the file ends, those that point forward are resolved.
 */
const pending = perFile(
  (file) => ({
    spots: new Spots(file),
    names: new Column(),
    targets: new Column(),
    versions: new Column(),
    flags: new Column(),
  }),
  {
    '@ref'({ spots, names, targets, versions, flags }, node): void {
      if (defines(node.file, node.target, node.version) && node.version) return;
      spots.push(node);
      names.push(node.file.delivery.texts.numberOf(node.name));
      targets.push(node.target);
      versions.push(node.version);
      flags.push(mayDangle(node) ? MAY_DANGLE : 0);
    },
    [ROOT]({ targets, versions, flags }, { file }): void {
      for (let row = 0; row < targets.length; row++) {
        const target = targets.get(row);
        const version = versions.get(row);
        const unversioned = version === 0 && defines(file, target) ? UNVERSIONED : 0;
        flags.set(row, flags.get(row) | unversioned | (defines(file, target, version) ? RESOLVED : 0));
      }
    },
  },
);

/** A file's unresolved references whose target passes `isWanted`, and all that lack only a version. */
export function* outwardIn(file: DeliveryFile, isWanted: (target: Id) => boolean): Generator<Outward> {
  const { spots, names, targets, flags } = pending(file);
  for (let row = 0; row < targets.length; row++) {
    const target = targets.get(row);
    const flag = flags.get(row);
    const isUnversioned = (flag & UNVERSIONED) > 0;
    if (isUnversioned || (!(flag & RESOLVED) && isWanted(target)))
      yield {
        spot: spots.at(row),
        name: file.textOf(names.get(row)),
        target,
        isUnversioned,
        mayDangle: (flag & (MAY_DANGLE | RESOLVED)) > 0,
      };
  }
}
