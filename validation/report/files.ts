import type { Report } from '../report.js';
import { reportHtml } from './html.js';
import { reportJunit } from './junit.js';
import type { Overview } from './overview.js';

export const withoutExcerpts = (report: Report): Report =>
  JSON.parse(JSON.stringify(report, (key, value) => (key === 'excerpt' ? undefined : value)));

const reportJson = (report: Report): string => `${JSON.stringify(withoutExcerpts(report), null, 2)}\n`;

/** A report in each of its forms, by file name. */
export const reportFiles = (report: Report, overview?: Overview): Record<string, string> => ({
  'report.json': reportJson(overview?.ownSql.length ? { ...report, ownSql: overview.ownSql } : report),
  'report.html': reportHtml(report, overview),
  'report.junit.xml': reportJunit(report),
});
