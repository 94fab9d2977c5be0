import { isFailure } from '../../pipeline/data-tests.js';
import type { Report } from '../report.js';
import { type PageContent, reportHtml } from './html.js';
import { reportJunit } from './junit.js';
import type { Overview } from './overview.js';

/** A copy of a validation report without the lines of XML around each finding, which only the HTML shows. */
export const withoutExcerpts = (report: Report): Report =>
  JSON.parse(JSON.stringify(report, (key, value) => (key === 'excerpt' ? undefined : value)));

const reportJson = (report: Report): string => `${JSON.stringify(withoutExcerpts(report), null, 2)}\n`;

/** What a run adds to the JSON of its report. It has not passed if one of its tests has failed. */
function ofRun(
  report: Report,
  { ownSql, tests, cutOff, merge }: Overview,
): Partial<Report> & Pick<Overview, 'cutOff' | 'merge'> {
  return {
    merge,
    cutOff,
    ...(ownSql.length > 0 && { ownSql }),
    ...(tests.length > 0 && { tests, passed: report.passed && !tests.some(isFailure) }),
  };
}

/** A validation report in each of its forms, by file name. */
export function reportFiles(content: PageContent): Record<string, string> {
  const { report, overview, lead } = content;
  return {
    'report.json': reportJson({ ...lead?.json, ...report, ...(overview && ofRun(report, overview)) }),
    'report.html': reportHtml(content),
    'report.junit.xml': reportJunit(report, overview?.tests),
  };
}
