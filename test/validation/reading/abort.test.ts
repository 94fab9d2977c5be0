import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { reportOn } from '../../support/validation.js';
import { CLEAN, LINE } from '../rules/edits.js';

test('a long gzipped file reports progress as it is read, and can be stopped there', async () => {
  const long = CLEAN[LINE].replace('</dataObjects>', `$&<!--${' '.repeat(5e6)}-->`);
  const controller = new AbortController();
  const told = [];
  const progress = (text) => told.push(text) === 2 && controller.abort();
  const options = { profile: 'general', signal: controller.signal, progress };
  await expect(reportOn({ 'a.xml.gz': gzipSync(long) }, options)).rejects.toMatchObject({ name: 'AbortError' });
  expect(told).toEqual(['a.xml.gz', 'a.xml.gz']);
});
