import { localName } from '../../base/xml/tree.js';
import type { Part } from './schema-set.js';
import type { Vocabulary } from './vocabulary.js';

export const isConstraint = ({ kind }: Part): boolean => kind === 'key' || kind === 'keyref' || kind === 'unique';

/** The alternatives of a constraint's selector that name only elements that occur. */
function livePaths(constraint: Part, vocabulary: Vocabulary): string[] {
  const paths = constraint.children.find(({ kind }) => kind === 'selector')?.attributes.xpath?.split('|') ?? [];
  const canMatch = (step: string): boolean => ['', '.', '*'].includes(step) || vocabulary.has(step);
  return paths.filter((path) =>
    path.split('/').every((step) => canMatch(localName(step.replace('child::', '').trim()))),
  );
}

const constraintsIn = (part: Part): Part[] => (isConstraint(part) ? [part] : part.children.flatMap(constraintsIn));

/** Drops the identity constraints that can select nothing, unless a remaining keyref needs them. */
export function prunedConstraints(components: Map<string, Part>, vocabulary: Vocabulary): Map<string, Part> {
  const live = [...components.values()]
    .flatMap(constraintsIn)
    .filter((constraint) => livePaths(constraint, vocabulary).length > 0);
  const needed = new Set(live.flatMap(({ attributes }) => [attributes.name, localName(attributes.refer ?? '')]));

  function pruned(part: Part): Part {
    if (!isConstraint(part)) {
      const children = part.children.filter((child) => !isConstraint(child) || needed.has(child.attributes.name));
      return { ...part, children: children.map(pruned) };
    }
    const xpath = livePaths(part, vocabulary).join('|');
    return {
      ...part,
      children: part.children.map((child) =>
        child.kind === 'selector' && xpath ? { ...child, attributes: { xpath } } : child,
      ),
    };
  }
  return new Map([...components].map(([key, part]) => [key, pruned(part)]));
}
