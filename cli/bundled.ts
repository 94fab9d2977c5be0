// Loads the bundle of the command line that scripts/bundle.js makes, with the bytecode that the build has saved for it.
// An `import` of Node's own modules would also load the parts of them that are not used.
const { existsSync, readFileSync } = process.getBuiltinModule('node:fs');
const { createRequire } = process.getBuiltinModule('node:module');
const { Script } = process.getBuiltinModule('node:vm');
const { crc32 } = process.getBuiltinModule('node:zlib');

export const BUNDLE = new URL('bundle.js', import.meta.url);

/** Bytecode suits only the kind of Node that made it. Any other finds no file, and compiles the bundle itself. */
export const BYTECODE = new URL(`bundle-${process.version}-${process.platform}-${process.arch}.bin`, import.meta.url);

const SEAL_LENGTH = 8;

/** V8 compares only lengths. It would run damaged bytecode, and would pass over an edit that keeps the bundle's size. */
const sealOf = (source: Buffer, bytecode: Buffer): string =>
  crc32(bytecode, crc32(source)).toString(16).padStart(SEAL_LENGTH, '0');

/** The content of the file BYTECODE. */
export const sealed = (bytecode: Buffer): Buffer =>
  Buffer.concat([bytecode, Buffer.from(sealOf(readFileSync(BUNDLE), bytecode))]);

function unsealed(source: Buffer, saved: Buffer): Buffer | undefined {
  const bytecode = saved.subarray(0, -SEAL_LENGTH);
  return saved.subarray(-SEAL_LENGTH).toString() === sealOf(source, bytecode) ? bytecode : undefined;
}

/** `saved` is the content of the file BYTECODE, and is used only if it was made from this very bundle. */
export function compileBundle(saved?: Buffer): InstanceType<typeof Script> {
  const source = readFileSync(BUNDLE);
  return new Script(source.toString(), { filename: BUNDLE.href, cachedData: saved && unsealed(source, saved) });
}

export function runBundle(): Promise<void> {
  const main = compileBundle(existsSync(BYTECODE) ? readFileSync(BYTECODE) : undefined).runInThisContext();
  return main(createRequire(BUNDLE), { url: BUNDLE.href });
}
