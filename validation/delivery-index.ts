import type { XmlNode } from '../base/xml/tree.js';
import { addStopPlace, type Place, type Places } from '../formats/netex/stop-register.js';
import type { DeliveryFile } from './delivery-file.js';

/** The codespaces that any provider may use. */
export const COMMON_CODESPACES = ['NSR', 'PEN'];

export interface KnownPlaces {
  /** A stop register. Only with one can a quay be said not to exist. */
  register?: Places;
  /** Coordinates from elsewhere, such as the airports table. */
  fallback?: Places;
}

const assignmentsIn = (file: DeliveryFile): [string, string][] =>
  file
    .all('PassengerStopAssignment')
    .map((node) => [node.ref('ScheduledStopPointRef') ?? '', node.ref('QuayRef') ?? '']);

/** The codespace that most of a file's ids have. */
function usualCodespace(file: DeliveryFile): string | undefined {
  const counts = new Map<string, number>();
  for (const { attributes } of file.objects) {
    const [code] = /^[A-Z]{3}(?=:)/.exec(attributes.id ?? '') ?? [];
    if (code && !COMMON_CODESPACES.includes(code)) counts.set(code, (counts.get(code) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** What the rules need to know of a delivery beyond the file at hand. */
export class DeliveryIndex {
  readonly sharedIds = new Set<string>();
  /** The file that first defined each id, among those checked so far. */
  readonly firstDefinitions = new Map<string, string>();
  /** The same for each line name. */
  readonly lineNames = new Map<string, string>();
  /** Cleared when a shared file cannot be parsed, since any reference might have pointed into it. */
  hasAllSharedFiles = true;
  /** The stop points of patterns whose coordinates were not to be found. */
  readonly unplaced = new Set<string>();
  readonly linkEnds = new Map<string, [from?: string, to?: string]>();
  /** Stop points that are areas, and so have no quay. */
  readonly flexibleStops = new Set<string>();
  private readonly ownPlaces: Places = new Map();
  private readonly sharedQuays = new Map<string, string>();
  private fileQuays = new Map<string, string>();

  constructor(
    readonly known: KnownPlaces,
    public codespace?: string,
  ) {}

  /** Takes in what a file offers to itself and, if it is shared, to the others. */
  add(file: DeliveryFile): void {
    this.codespace ??= usualCodespace(file);
    for (const stopPlace of file.stopPlaces) addStopPlace(this.ownPlaces, stopPlace);
    for (const link of file.all('ServiceLink'))
      this.linkEnds.set(link.attributes.id ?? '', [link.ref('FromPointRef'), link.ref('ToPointRef')]);
    for (const area of file.all('FlexibleStopAssignment'))
      this.flexibleStops.add(area.ref('ScheduledStopPointRef') ?? '');
    if (file.isShared) {
      for (const { attributes } of file.objects) this.sharedIds.add(attributes.id ?? '');
      for (const [stop, quay] of assignmentsIn(file)) this.sharedQuays.set(stop, quay);
    } else {
      this.fileQuays = new Map(assignmentsIn(file));
      for (const stop of file.all('StopPointInJourneyPattern')) {
        if (this.placeOf(stop)?.latitude === undefined) this.unplaced.add(stop.ref('ScheduledStopPointRef') ?? '');
      }
    }
  }

  /** Notes a file's definitions once it has been checked. */
  remember(file: DeliveryFile): void {
    const note = (first: Map<string, string>, key?: string): unknown =>
      key && !first.has(key) && first.set(key, file.name);
    for (const { attributes } of file.objects) note(this.firstDefinitions, attributes.id);
    for (const line of file.lines) note(this.lineNames, line.value('Name'));
  }

  /** The quay of a stop in a pattern: by the shared files if they assign any, else by the line file. */
  quayOf(stop: XmlNode): string | undefined {
    return (
      (this.sharedQuays.size > 0 ? this.sharedQuays : this.fileQuays).get(stop.ref('ScheduledStopPointRef') ?? '') ||
      undefined
    );
  }

  placeOf(stop: XmlNode): Place | undefined {
    const quay = this.quayOf(stop) ?? '';
    return this.known.register?.get(quay) ?? this.ownPlaces.get(quay) ?? this.known.fallback?.get(quay);
  }
}
