// Names the deliveries of one command, and tells which delivery of an earlier command each of them follows.
import { resolve, sep } from 'node:path';
import { groupBy } from '../../base/grouping.js';

export interface Named {
  /** Its path below the folder that holds all the deliveries, with forward slashes, such as `atb/netex.zip`. */
  name: string;
  /** Its absolute path. */
  path: string;
}

/** Gives each delivery a name of its own. A path that is given twice is one delivery. */
export function named(paths: readonly string[]): Named[] {
  const absolute = [...new Set(paths.map((path) => resolve(path)))];
  const folders = absolute.map((path) => path.split(sep).slice(0, -1));
  const [first = []] = folders;
  const differsAt = first.findIndex((part, depth) => folders.some((folder) => folder[depth] !== part));
  const shared = differsAt < 0 ? first.length : differsAt;
  return absolute.map((path) => ({ name: path.split(sep).slice(shared).join('/') || path, path }));
}

/** Such as 2027-01-31, 20270131 or 2027-01-31T0315. */
const DATE = /(?<!\d)20\d\d[-_]?[01]\d[-_]?[0-3]\d([T_ -]?\d\d[-_:.]?\d\d([-_:.]?\d\d)?)?(?!\d)/g;

export const withoutDates = (text: string): string => text.replace(DATE, '*');

/** `a/b/c`, `b/c` and `c`. */
const endsOf = (path: string): string[] => path.split(/[\\/]/).map((_, index, parts) => parts.slice(index).join('/'));

/** The delivery with the longest name, unless two have that length. */
function likeliest<Delivery extends Named>(deliveries: Delivery[]): Delivery | undefined {
  const depthOf = ({ name }: Named): number => name.split('/').length;
  const [first, second] = deliveries.toSorted((a, b) => depthOf(b) - depthOf(a));
  return first && second && depthOf(first) === depthOf(second) ? undefined : first;
}

/**
 * Two deliveries are a pair if the path of each ends in the name of the other, once both are put in the same `form`.
 * Equal names are not asked for, since a name grows when a delivery from another folder joins the command.
 */
function pairsIn<Earlier extends Named>(now: Named[], earlier: Earlier[], form: (text: string) => string) {
  const endsIn = ({ path }: Named): string[] => endsOf(path).map(form);
  const nameOf = ({ name }: Named): string => form(endsOf(name)[0] ?? '');
  const byName = groupBy(earlier, nameOf);
  const followers = groupBy(now, (delivery) => {
    const namesakes = endsIn(delivery).flatMap((end) => byName.get(end) ?? []);
    return likeliest(namesakes.filter((other) => endsIn(other).includes(nameOf(delivery))));
  });
  return [...followers].flatMap(([before, deliveries]): [Named, Earlier][] => {
    const delivery = likeliest(deliveries);
    return before && delivery ? [[delivery, before]] : [];
  });
}

/** The earlier delivery that each one follows, by its name or else by its name without dates. A tie gives none. */
export function predecessors<Earlier extends Named>(now: Named[], earlier: Earlier[]): Map<Named, Earlier> {
  const pairs = new Map(pairsIn(now, earlier, (text) => text));
  const taken = new Set(pairs.values());
  for (const [delivery, before] of pairsIn(now, earlier, withoutDates))
    if (!pairs.has(delivery) && !taken.has(before)) pairs.set(delivery, before);
  return pairs;
}
