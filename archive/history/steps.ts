// A step is what one dump changed, given the dumps before it. It is stored as one file of changes/, whose name says
// which step it builds on. A series of steps from the first on is enough to work out all legs of its dumps.
// A dump's listing is all of its legs, and to fold a dump is to work out and store its step.

export interface Step {
  file: string;
  /** The digest of the dump's listing. */
  listing: string;
  id: string;
  /** The id of the step before it. A file is never rewritten, so that step is still what it was. */
  base: string;
}

/** The base of a first step. */
export const NO_BASE = 'start';

/** The unbroken series that some steps make. A step is in none if one that it builds on is lost. */
export class Series {
  private readonly byId = new Map<string, Step>();
  private readonly byListing = new Map<string, Step>();
  /** The steps that wait for their base, by its id. */
  private readonly waiting = new Map<string, Step[]>();

  constructor(steps: readonly Step[]) {
    for (const step of steps) this.add(step);
  }

  add(added: Step): void {
    if (added.base !== NO_BASE && !this.byId.has(added.base)) {
      this.waiting.set(added.base, [...(this.waiting.get(added.base) ?? []), added]);
      return;
    }
    const joining = [added];
    for (const step of joining) {
      this.byId.set(step.id, step);
      this.byListing.set(step.listing, step);
      joining.push(...(this.waiting.get(step.id) ?? []));
      this.waiting.delete(step.id);
    }
  }

  has = (listing: string): boolean => this.byListing.has(listing);

  /** A series that ends with a listing, oldest first. */
  upTo(listing: string): Step[] | undefined {
    const newestFirst: Step[] = [];
    for (let step = this.byListing.get(listing); step; step = this.byId.get(step.base)) newestFirst.push(step);
    return newestFirst.length > 0 ? newestFirst.reverse() : undefined;
  }
}
