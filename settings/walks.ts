/** The default of the setting maxWalk. */
export const DEFAULT_WALK_METRES = 400;

/** The most that the setting maxWalk can be. */
export const LONGEST_WALK_METRES = 2000;
