import type { Report } from '../report.js';
import { reportHtml } from './html.js';
import { reportJunit } from './junit.js';
import type { Overview } from './overview.js';

/** A copy of a validation report without the lines of XML around each finding, which only the HTML shows. */
export const withoutExcerpts = (report: Report): Report =>
  JSON.parse(JSON.stringify(report, (key, value) => (key === 'excerpt' ? undefined : value)));

const reportJson = (report: Report): string => `${JSON.stringify(withoutExcerpts(report), null, 2)}\n`;

/**
 * A validation report in each of its forms, by file name. Only a run of the pipeline has an `overview`, which tells how
 * the delivery was made. Its `ownSql` names the user's own SQL files that took part.
 */
export const reportFiles = (report: Report, overview?: Overview): Record<string, string> => ({
  'report.json': reportJson(overview?.ownSql.length ? { ...report, ownSql: overview.ownSql } : report),
  'report.html': reportHtml(report, overview),
  'report.junit.xml': reportJunit(report),
});
