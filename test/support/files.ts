import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { inject } from 'vitest';
import { readWhole, withBundle } from '../../base/files/bundle.js';
import { writeZip } from '../../base/files/zip-writer.js';

const made = [];

/** The setup calls this after each test file. */
export function removeFolders() {
  for (const folder of made.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

/** A new folder with these files in it. */
export function folderOf(files = {}) {
  const folder = mkdtempSync(join(inject('root'), 'f'));
  made.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export function copyOf(folder) {
  const copy = folderOf();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

export const fileOf = (content, name = 'dump.xml') => join(folderOf({ [name]: content }), name);

export async function zipOf(files, name = 'files.zip') {
  const path = join(folderOf(), name);
  await writeZip(
    path,
    new Date('2026-01-01'),
    Object.entries(files).map(([name, content]) => ({ name, content })),
  );
  return path;
}

/** The text of each file in a zip or folder. */
export const unzip = (path) =>
  withBundle(path, async ({ members }) => {
    const files = {};
    for (const member of members) files[member.name] = String(await readWhole(member));
    return files;
  });
