// @module-tag slow
// Deliveries that are large enough to be checked on several threads.
import { expect, onTestFinished, test } from 'vitest';
import { folderOf } from '../support/files.js';
import { testWith, XSD } from '../support/needs.js';
import { reportOn } from '../support/validation.js';
import { CLEAN, drop, interchange, LINE, put, SHARED, swap } from './rules/edits.js';

const padded = (xml, megabytes) =>
  xml.replace(/(?=<\/PublicationDelivery>)/, `<!--${' '.repeat(1e6)}-->`.repeat(megabytes));

/** A copy of the line whose own objects have other ids. */
const OWN = /TST:(Line|Route|PointOnRoute|\w*JourneyPattern|\w*ServiceJourney\w*|TimetabledPassingTime):/g;
const renamed = (xml, mark) => xml.replace(OWN, `$&${mark}`);

const FILES = {
  [SHARED]: CLEAN[SHARED],
  'TST_a.xml': padded(renamed(CLEAN[LINE], 'a'), 9),
  // Its interchange is to a journey of a later file, and it refers into an earlier one.
  'TST_b.xml': padded(
    renamed(interchange()[LINE], 'b')
      .replace('<ToJourneyRef ref="TST:ServiceJourney:b1" version="1"', '<ToJourneyRef ref="TST:ServiceJourney:e1"')
      .replace(/<RouteRef ref="TST:Route:b1"[^>]*>/, '<RouteRef ref="TST:Route:a1"/>'),
    9,
  ),
  'TST_c.xml': padded(put('<Nonsense/>', 'vehicleJourneys')(renamed(CLEAN[LINE], 'c')), 8),
  'TST_d.xml': padded(renamed(CLEAN[LINE], 'a'), 9),
  'TST_e.xml': padded(drop('Name', 'Line')(renamed(CLEAN[LINE], 'e')), 9),
  'TST_f.xml': padded(swap(/TST:Line:f/g, 'ABC:Line:f')(renamed(CLEAN[LINE], 'f')), 8),
};

function watchWorkers(onWorker = () => {}) {
  const workers = [];
  const listener = (worker) => {
    workers.push(worker);
    onWorker(worker);
  };
  process.on('worker', listener);
  onTestFinished(() => process.off('worker', listener));
  return workers;
}

async function resultOn(folder, cores) {
  const findings = [];
  const onFinding = (finding) => findings.push(structuredClone(finding));
  return { report: await reportOn(folder, { set: { cores, xsd: XSD }, onFinding }), findings };
}

testWith('xsd')('the findings and their order are the same with any number of threads', async () => {
  const folder = folderOf(FILES);
  const alone = await resultOn(folder, 1);
  const workers = watchWorkers();
  expect(await resultOn(folder, 3)).toEqual(alone);
  expect(workers.length).toBeGreaterThanOrEqual(2);

  const found = alone.findings.map(({ code, file, message }) => `${code} ${file} ${message}`).join('\n');
  expect(found).toMatch(/NETEX_ID_1 TST_d.xml TST:Line:a1 is also defined in TST_a.xml/);
  expect(found).toMatch(/NETEX_ID_5 TST_b.xml RouteRef to TST:Route:a1 points into TST_a.xml, which is no shared file/);
  expect(found).toMatch(/DUPLICATE_LINE_NAME TST_f.xml .* the line in TST_a.xml/);
  expect(found).toMatch(/XML_SCHEMA_ERROR TST_c.xml Element 'Nonsense': This element is not expected/);
  expect(found).toMatch(/XML_SCHEMA_ERROR TST_e.xml .*Expected is one of/);
  expect(found).toMatch(/NETEX_ID_4 TST_f.xml The id has the codespace ABC, and the provider's is TST/);
  expect(found).not.toMatch(/RULE_NON_EXISTING_SERVICE_JOURNEY_REF/);
});

test('without a shared file, the first line file gives the codespace on any thread', async () => {
  const { [SHARED]: _, ...lines } = FILES;
  const folder = folderOf({ ...lines, 'TST_e.xml': lines['TST_e.xml'].replaceAll('TST:', 'XYZ:') });
  for (const cores of [1, 3]) {
    const { codespace, rules } = await reportOn(folder, { set: { cores } });
    expect(codespace).toBe('TST');
    expect(Object.keys(rules.find(({ code }) => code === 'NETEX_ID_4').byFile)).toEqual(['TST_e.xml', 'TST_f.xml']);
  }
});

test('a thread that dies fails the validation, and the message names its file', async () => {
  watchWorkers((worker) => worker.once('message', (message) => 'note' in message && worker.terminate()));
  await expect(reportOn(folderOf(FILES), { set: { cores: 2 } })).rejects.toMatchObject({
    kind: 'broken',
    message: expect.stringMatching(/^A thread stopped while it was checking TST_\w\.xml of /),
  });
});
