// libxml2 names the element of an error by a path such as `/*/*[3]/gml:pos[2]`.

export interface PathStep {
  /**
   * Unset for `*`, whose position is among all its siblings. Otherwise the position is among those with this tag, and a
   * tag without a prefix is in no namespace.
   */
  tag?: string;
  /** Counts from 1. */
  position: number;
}

/** The first step is the root. */
export const stepsOfPath = (xpath: string): PathStep[] =>
  xpath
    .split('/')
    .slice(1)
    .map((step) => {
      const [, tag, position = '1'] = /^([^[]*)(?:\[(\d+)\])?$/.exec(step) ?? [];
      return { tag: tag === '*' ? undefined : tag, position: Number(position) };
    });
