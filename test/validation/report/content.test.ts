import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { validate } from '../../../index.js';
import { Packer } from '../../../validation/findings/packed.js';
import { reportHtml } from '../../../validation/report/html.js';
import { folderOf } from '../../support/files.js';
import { runOn } from '../../support/pipeline.js';
import { STAND_IN_XSD } from '../../support/schemas.js';
import { drop, line } from '../rules/edits.js';

test('a flood of one rule leaves room for the others, and the page says what it lacks', async () => {
  const delivery = folderOf(line(drop('PublicCode'), drop('RepresentedByGroupRef')));
  const report = await validate({ delivery, settings: { xsd: STAND_IN_XSD } });
  const [flooding, other] = report.findings;
  const packer = new Packer(1);
  for (let index = 0; index < 2000; index++) packer.add({ ...flooding, line: index, message: 'x'.repeat(1000) });
  packer.add(other);
  const batches = packer.finish();
  const linesOf = (code) =>
    batches
      .filter((batch) => batch.code === code)
      .flatMap(({ data }) => JSON.parse(String(gunzipSync(Buffer.from(data, 'base64')))).map(([, line]) => line));
  const kept = linesOf(flooding.code);
  expect(kept).toEqual([...Array(kept.length).keys()]);
  expect(linesOf(other.code)).toEqual([other.line]);
  report.rules[0].count = 2000;
  expect(reportHtml({ report, batches })).toContain(
    `searches only the first ${kept.length.toLocaleString('en')} of the 2,000 findings of LINE_7. Every finding is in <a href="findings.csv">`,
  );
});

test("a run's page has the summary's totals, and says that the timetable has ended", async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.parse('2030-05-01T12:00:00Z') });
  onTestFinished(() => vi.useRealTimers());
  const run = await runOn('data/sample.xml');
  const page = readFileSync(run.report, 'utf8');
  expect(page).toContain('The timetable has ended: it has no date after 2030-04-02.');
  expect(page).toContain(`<dt>Dated journeys</dt><dd><b>${run.datedJourneys}</b>`);
  expect(page).toContain(`<dt>Journeys</dt><dd><b>${run.journeys}</b>`);
});
