import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { inBrowser, PHONE } from '../../support/browser.js';
import { command } from '../../support/cli.js';
import { fileOf, folderOf, zipOf } from '../../support/files.js';
import { testWith } from '../../support/needs.js';
import { runOn } from '../../support/pipeline.js';
import { line, swap } from '../rules/edits.js';

const test = testWith('browser');
const MARKUP = '<img src=x onerror=alert(1)>';

async function open(page, path) {
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  expect(requests).toHaveLength(1);
  expect(await page.locator('img, script').count()).toBe(0);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
}

test("a run's report loads nothing, fits a phone, and shows names as text", async () => {
  const run = await runOn('data/sample.xml', { set: { airlines: fileOf(`code,name\nWF,${MARKUP}`, 'airlines.csv') } });
  await inBrowser(async (page) => {
    await open(page, run.report);
    expect(await page.locator('h1').innerText()).toBe('Valid');
    expect(await page.locator('details.expected').textContent()).toMatch(/LINE_3.*Flights have numbers/s);
    expect(await page.locator('.chart rect').count()).toBe(run.dates);
    expect(await page.locator('.map line').count()).toBeGreaterThan(10);
    expect(await page.getByRole('cell', { name: MARKUP }).count()).toBe(run.lines);
  }, PHONE);
});

test('an error is open, with its line of XML marked and what to do', async () => {
  const report = folderOf();
  await command([
    'validate',
    await zipOf(line(swap('TST:Network:1', `TST:Network:${MARKUP.replace('<', '&lt;')}`))),
    '--report',
    report,
  ]);
  await inBrowser(async (page) => {
    await open(page, join(report, 'report.html'));
    expect(await page.locator('h1').innerText()).toBe('Not valid');
    expect(await page.locator('details.error').innerText()).toMatch(/What to do.*<img src=x/s);
    expect(await page.locator('mark').innerText()).toMatch(/^15.*RepresentedByGroupRef/s);
  }, PHONE);
});
