import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { inBrowser, PHONE } from '../../support/browser.js';
import { command } from '../../support/cli.js';
import { fileOf, folderOf, zipOf } from '../../support/files.js';
import { testWith } from '../../support/needs.js';
import { runOn } from '../../support/pipeline.js';
import { STAND_IN_XSD } from '../../support/schemas.js';
import { drop, LINE, line, put, SHARED, shared, swap } from '../rules/edits.js';

const test = testWith('browser');
const MARKUP = '<img src=x onerror=alert(1)>';

async function open(page, path) {
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  page.on('pageerror', (error) => requests.push(error.message));
  await page.goto(pathToFileURL(path).href);
  expect(requests).toHaveLength(1);
  expect(await page.locator('img').count()).toBe(0);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
}

test("a run's report loads nothing, fits a phone, and shows names as text", async () => {
  const run = await runOn('data/sample.xml', { set: { airlines: fileOf(`code,name\nWF,${MARKUP}`, 'airlines.csv') } });
  await inBrowser(async (page) => {
    await open(page, run.report);
    expect(await page.locator('h1').innerText()).toBe('Valid');
    expect(await page.locator('details.expected').textContent()).toMatch(/LINE_3.*Flights have numbers/s);
    expect(await page.locator('#totals').innerText()).toMatch(
      /Rows read\s+239.*Dropped\s+98\s+unlisted_airline: 80.*Legs\s+141\s+Dated journeys\s+41.*Lines\s+4/s,
    );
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

const LONG = 'w'.repeat(150);

test("long file names do not make a run's page wider than a phone", async () => {
  const input = fileOf(readFileSync('data/sample.xml'), `${LONG}.xml`);
  const fixes = fileOf("delete from scheduled_rows where airline = 'SK';", `${LONG}.sql`);
  const run = await runOn(input, { set: { fixes } });
  await inBrowser(async (page) => {
    await open(page, run.report);
    expect(await page.locator('h2', { hasText: LONG }).count()).toBe(1);
  }, PHONE);
});

const unknownRefs = (count, name) =>
  Array.from({ length: count }, (_, index) => `<OperatorRef ref="TST:Operator:${name}${index}"/>`).join('\n');

/** 9,000 findings of NETEX_ID_5 in the line file, which fill several batches, 5 in the shared file, and one of LINE_3. */
async function manyFindings() {
  const report = folderOf();
  const check = async (edits) => {
    const files = {
      ...line(put(unknownRefs(9000, 'Ål'), 'Line'), ...edits),
      [SHARED]: shared(put(unknownRefs(5, '&lt;img src=x>&lt;/script>'), 'Network'))[SHARED],
    };
    const args = ['validate', await zipOf(files, `${LONG}.zip`), '--xsd', STAND_IN_XSD, '--report', report];
    await command(edits.length > 0 ? [...args, '--baseline', report] : args);
  };
  await check([]);
  await check([drop('PublicCode')]);
  return join(report, 'report.html');
}

test('the filter reaches every finding, by rule, file, text and kind', async () => {
  const path = await manyFindings();
  await inBrowser(async (page) => {
    const status = () => page.getByRole('status').innerText();
    const expectStatus = (text) => expect.poll(status, { timeout: 10_000 }).toBe(text);
    const messages = () => page.locator('.row > p:first-child').allInnerTexts();
    await open(page, path);
    const rule = page.locator('details[data-rule=NETEX_ID_5]');
    expect(await rule.innerText()).toContain('9,002 more findings: see 97 of them');
    expect(await rule.getByRole('link', { name: 'findings.csv' }).getAttribute('href')).toBe('findings.csv');

    await rule.getByRole('link', { name: 'List all 9,005' }).click();
    await expectStatus('9,005 findings match. These are 1 to 100.');
    expect(await rule.isVisible()).toBe(false);
    expect((await messages())[0]).toContain('<img src=x></script>0');
    expect(await page.locator('.row mark').first().textContent()).toContain('&lt;img src=x>');
    expect(await page.locator('img').count()).toBe(0);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);

    await page.getByLabel('File').selectOption(LINE);
    const seen = [];
    for (let first = 1; first < 9000; first += 100) {
      if (first > 1) await page.locator('#next').dispatchEvent('click');
      await page.locator('#matches', { hasText: `are ${first.toLocaleString('en')} to` }).waitFor();
      seen.push(...(await messages()));
    }
    expect(seen.map((message) => /Ål(\d+)/.exec(message)[1]).join()).toBe([...Array(9000).keys()].join());
    expect(await page.getByRole('button', { name: 'Next' }).isDisabled()).toBe(true);

    await page.getByLabel('Text').fill('nothing  ÅL899');
    await expectStatus('11 findings match.');
    await page.reload();
    await expectStatus('11 findings match.');
    await page.getByLabel('File').selectOption(SHARED);
    await expectStatus('No finding matches.');

    await page.getByRole('link', { name: 'List the new ones' }).click();
    await expectStatus('1 finding matches.');
    expect(await messages()).toEqual(['A Line has no PublicCode.']);
    await page.getByRole('link', { name: 'Clear the filter' }).click();
    await rule.waitFor();

    await page.goto(`${pathToFileURL(path).href}#rule=NETEX_ID_5&page=999`);
    await expectStatus('9,005 findings match. These are 9,001 to 9,005.');
  }, PHONE);
});

test('where scripts are forbidden, the page has its findings and no filter that does nothing', async () => {
  const path = await manyFindings();
  await inBrowser(async (first) => {
    const page = await first.context().browser().newPage({ javaScriptEnabled: false });
    await page.goto(pathToFileURL(path).href);
    const text = await page.locator('#findings').innerText();
    expect(text).toMatch(/9,005 × error.*Every finding is in findings.csv/s);
    expect(text).not.toMatch(/List all|All rules/);
  });
});

test('the index of many deliveries fits a phone, and leads to the findings of a rule and back', async () => {
  const report = folderOf();
  const odd = `${MARKUP.replace(/[<>]/g, '')} #1 50%&.zip`;
  const deliveries = [await zipOf(line(drop('RepresentedByGroupRef')), odd), fileOf('PK', `${LONG}.zip`)];
  const args = ['validate', ...deliveries, '--xsd', STAND_IN_XSD, '--report', report, '--baseline', report];
  await command(args);
  await command(args);
  await inBrowser(async (page) => {
    await open(page, join(report, 'index.html'));
    expect(await page.evaluate("document.querySelector('#ranking .scroll').scrollWidth")).toBeLessThan(PHONE.width);
    expect(await page.locator('#ranking tbody').innerText()).toMatch(
      /Could not be checked.*1 error, 0 warnings.*Not valid/s,
    );
    await page.locator('[data-rule=LINE_7] summary').click();
    await page.locator('[data-rule=LINE_7] a').click();
    await page.getByText('1 finding matches.').waitFor();
    expect(await page.locator('header').innerText()).toContain(odd);
    await page.getByRole('link', { name: 'All deliveries' }).click();
    expect(await page.locator('h1').innerText()).toBe('0 of 2 deliveries passed');
  }, PHONE);
});
