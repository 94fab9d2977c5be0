export const SEVERITIES = ['critical', 'error', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const isError = (severity: Severity): boolean => severity === 'critical' || severity === 'error';
