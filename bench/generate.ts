// `npm run generate`: writes a synthetic dump of Avinor's flights, or with --nights an archive of such dumps.
import { parseArgs } from 'node:util';
import { SAMPLE, writeSyntheticDump } from '../formats/avinor/synthetic-dump.js';
import { writeSyntheticArchive } from './archive.js';

const text = (fallback: string | number): { type: 'string'; default: string } => ({
  type: 'string',
  default: String(fallback),
});
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: text(SAMPLE.seed),
    from: text(SAMPLE.from),
    days: text(SAMPLE.days),
    flights: text(SAMPLE.flights),
    file: { type: 'string' },
    nights: { type: 'string' },
  },
});
const plan = {
  seed: Number(values.seed),
  from: values.from,
  days: Number(values.days),
  flights: Number(values.flights),
};
const [folder] = positionals;

if (!folder || [plan.seed, plan.days, plan.flights, Date.parse(plan.from)].some(Number.isNaN)) {
  console.error(
    'usage: npm run generate -- DIR [--seed N] [--from YYYY-MM-DD] [--days N] [--flights N] [--file NAME.xml | --nights N]',
  );
  process.exit(2);
}
const rows = values.nights
  ? writeSyntheticArchive(folder, plan, Number(values.nights))
  : writeSyntheticDump(folder, plan, values.file);
console.log(`${rows} synthetic rows in ${folder}`);
