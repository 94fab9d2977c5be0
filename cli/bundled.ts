// Loads the bundle of the command line that scripts/bundle.js makes, with the bytecode that the build has saved for it.
// An `import` of Node's own modules would also load the parts of them that are not used.
const { existsSync, readFileSync } = process.getBuiltinModule('node:fs');
const { createRequire } = process.getBuiltinModule('node:module');
const { Script } = process.getBuiltinModule('node:vm');

export const BUNDLE = new URL('bundle.js', import.meta.url);

/** Bytecode suits only the kind of Node that made it. Any other finds no file, and compiles the bundle itself. */
export const BYTECODE = new URL(`bundle-${process.version}-${process.platform}-${process.arch}.bin`, import.meta.url);

export const compileBundle = (cachedData?: Buffer): InstanceType<typeof Script> =>
  new Script(readFileSync(BUNDLE, 'utf8'), { filename: BUNDLE.href, cachedData });

export function runBundle(): Promise<void> {
  const main = compileBundle(existsSync(BYTECODE) ? readFileSync(BYTECODE) : undefined).runInThisContext();
  return main(createRequire(BUNDLE), { url: BUNDLE.href });
}
