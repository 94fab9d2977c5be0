/** How grave a validation finding is, gravest first. The first two make a delivery invalid. */
export const SEVERITIES = ['critical', 'error', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const isError = (severity: Severity): boolean => severity === 'critical' || severity === 'error';
