import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { digestText } from '../base/digest.js';
import { packagePath } from '../base/package.js';

// Finds all the code that a stage depends on, so that the stage is rerun when an upgrade changes any of it. Imports and
// paths are read from the compiled code, which has no comments and keeps the source's quotes.

const MODULE = /(?:\bfrom |\bimport\(|\bimport |\.url\)\()'([^']+)'/g;
/**
 * A file of the package that the code names by its whole path: SQL, a style sheet, a schema, a table, or the
 * script of a page or a worker. A path in `out/` is a workspace's file, and not the package's.
 */
const FILE = /'((?!out\/)[\w-]+\/[\w./-]+\.(?:sql|css|xsd|csv)|[\w/-]+-script\.js|dist\/[\w./-]+\.js)'/g;

const dependencies = new Map<string, { digest: string; uses: string[] }>();
const resolver = createRequire(import.meta.url);

/** A library counts by its version. One that cannot be found counts by its name. */
function versionOf(library: string): string {
  const manifest = resolver.resolve
    .paths(library)
    ?.map((folder) => join(folder, library, 'package.json'))
    .find(existsSync);
  return manifest ? JSON.parse(readFileSync(manifest, 'utf8')).version : library;
}

function usesOf(file: string, code: string): string[] {
  const modules = [...code.matchAll(MODULE)].flatMap(([, name = '']) => {
    if (name.startsWith('.')) return join(dirname(file), name);
    return name.startsWith('node:') ? [] : `npm:${/^(@[^/]+\/)?[^/]+/.exec(name)?.[0]}`;
  });
  return [...modules, ...[...code.matchAll(FILE)].map(([, path = '']) => path)];
}

function dependency(name: string): { digest: string; uses: string[] } {
  let found = dependencies.get(name);
  if (!found) {
    const content = name.startsWith('npm:') ? versionOf(name.slice(4)) : readFileSync(packagePath(name), 'utf8');
    found = { digest: digestText(content), uses: /^dist\b.*\.js$/.test(name) ? usesOf(name, content) : [] };
    dependencies.set(name, found);
  }
  return found;
}

const compiled = (module: URL): string => relative(packagePath(), fileURLToPath(module));

/** Every file and library that some modules and files reach, as a path in the package or `npm:NAME`. */
export function codeOf(roots: readonly (URL | string)[]): string[] {
  const reached = new Set(roots.map((root) => (root instanceof URL ? compiled(root) : root)));
  for (const name of reached) for (const used of dependency(name).uses) reached.add(used);
  return [...reached].sort();
}

export const digestCode = (roots: readonly (URL | string)[]): string =>
  digestText(
    codeOf(roots)
      .map((name) => dependency(name).digest)
      .join(),
  );
