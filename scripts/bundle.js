// Puts all the code of the command line in one file, with its bytecode, and makes dist/cli/main.js start that. Node
// takes most of a millisecond to load a file, and a run would load six hundred. Each module is still run only when it
// is first imported.
// The library, the workers and the stages' fingerprints use the other files in dist/, which stay as they are.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { build } from 'esbuild';
import { BUNDLE, BYTECODE, compileBundle, sealed } from '../dist/cli/bundled.js';
import { INPUT_FORMATS, OUTPUT_FORMATS } from '../dist/formats/formats.js';
import { stagesFor } from '../dist/stages/stages.js';

const MAIN = resolve('dist/cli/main.js');

const isOurs = (file) => file.startsWith(resolve('dist') + sep);

/** The libraries that nearly every run loads, and those that cannot be loaded by `require`. */
const BUNDLED = /^(@duckdb\/node-api|@zip\.js|archiver|crc-32|csv-parse|encoding-sniffer|p-\w+|saxes|xmlchars|yargs)\b/;

/** An expression for the URL that a file has when it is not bundled. */
function urlOf(file) {
  const path = relative(dirname(MAIN), file).replaceAll(sep, '/');
  return `new URL(${JSON.stringify(path)}, import.meta.url).href`;
}

/** The code that takes the place of base/modules.ts. */
function moduleTable() {
  const descriptions = [
    ...INPUT_FORMATS,
    ...Object.values(OUTPUT_FORMATS),
    ...INPUT_FORMATS.flatMap((format) => stagesFor(format)),
  ];
  const urls = descriptions.flatMap((each) => Object.values(each).flat()).filter((value) => value instanceof URL);
  const files = new Set(urls.map((url) => fileURLToPath(url)));
  const rows = [...files].map((file) => `[${urlOf(file)}]: () => import(${JSON.stringify(file)})`);
  return `const MODULES = { ${rows.join()} }; export const importModule = ({ href }) => MODULES[href]();`;
}

const ownCode = {
  name: 'own-code',
  setup(bundler) {
    bundler.onLoad({ filter: /\.js$/, namespace: 'file' }, ({ path }) => {
      if (!isOurs(path)) return undefined;
      if (path === resolve('dist/base/modules.js')) return { contents: moduleTable() };
      const code = readFileSync(path, 'utf8').replaceAll("createRequire(import.meta.url)('", "require('");
      return { contents: code.replaceAll('import.meta.url', urlOf(path)).replace(/^#!.*/, '') };
    });
  },
};

/** An `import` of another library would move to the top of the bundle, so each is `require`d where it is used. */
const otherLibraries = {
  name: 'other-libraries',
  setup(bundler) {
    bundler.onResolve({ filter: /^[@\w]/ }, ({ path, importer, namespace, kind }) => {
      if (namespace === 'library') return { external: true };
      const isOfBundled = !isOurs(importer) && !path.startsWith('@duckdb/node-bindings');
      if (kind === 'entry-point' || (!isBuiltin(path) && (isOfBundled || BUNDLED.test(path)))) return undefined;
      return { path, namespace: 'library' };
    });
    bundler.onLoad({ filter: /./, namespace: 'library' }, ({ path }) => ({
      contents: `module.exports = require(${JSON.stringify(path)});`,
    }));
  },
};

/** The licence of each library that has code in the bundle. */
function licencesOf(inputs) {
  const folders = new Set(inputs.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  return [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    return [`${name} ${version} (${license})`, ...files.map((file) => readFileSync(join(folder, file), 'utf8'))].join(
      '\n\n',
    );
  });
}

const { metafile } = await build({
  entryPoints: [MAIN],
  outfile: fileURLToPath(BUNDLE),
  bundle: true,
  platform: 'node',
  format: 'esm',
  // Node 20 takes bytecode only for a script, so the bundle is a function, and not a module.
  banner: { js: "(async (require, importMeta) => { 'use strict';" },
  footer: { js: '})' },
  define: { 'import.meta': 'importMeta' },
  plugins: [ownCode, otherLibraries],
  minifyWhitespace: true,
  lineLimit: 200,
  legalComments: 'none',
  metafile: true,
});
// One character beyond Latin-1 would make V8 hold the whole bundle in two bytes a character. esbuild escapes such
// characters, except in regular expressions and tagged templates.
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
writeFileSync(BUNDLE, readFileSync(BUNDLE, 'utf8').replace(/[\x80-\uffff]/g, escaped));
writeFileSync('dist/cli/bundled-licences.txt', licencesOf(Object.keys(metafile.inputs)).join('\n\n\n'));
writeFileSync(MAIN, "#!/usr/bin/env node\nimport { runBundle } from './bundled.js';\nawait runBundle();\n");

// V8 would leave each function to be compiled at its first call. Bytecode is accepted only under the flags that it was
// saved with, so the flag is put back first.
setFlagsFromString('--no-lazy');
const script = compileBundle();
setFlagsFromString('--lazy');
writeFileSync(BYTECODE, sealed(script.createCachedData()));
