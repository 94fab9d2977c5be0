// The tests before publishing. Each is a query that returns the rows that are wrong, and names a kind of refusal.

/** The three that make up the rule, over the table `checks.subjects`. */
export const RULE_TESTS = {
  shrunk: 'stages/publish/checks/tests/shrunk.sql',
  retimed: 'stages/publish/checks/tests/retimed.sql',
  grown: 'stages/publish/checks/tests/grown.sql',
} as const;

export const BLANK_TEST = 'stages/publish/checks/tests/blank.sql';

/** Those whose rows `rutefly sql` shows. */
export const QUERYABLE_TESTS = [...Object.values(RULE_TESTS), BLANK_TEST];
