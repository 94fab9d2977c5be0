// The least that any converter must do: stream a folder's XML files through the parser.
import { createReadStream, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { SaxesParser } from 'saxes';

const [folder = ''] = process.argv.slice(2);
let elements = 0;
for (const name of readdirSync(folder)) {
  const parser = new SaxesParser();
  parser.on('opentag', () => {
    elements += 1;
  });
  for await (const text of createReadStream(join(folder, name), 'latin1')) parser.write(text);
  parser.close();
}
console.log(elements);
