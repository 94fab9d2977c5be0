import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Validator } from '../../validation/any-delivery.js';
import { folderOf } from './files.js';
import { givenSettings } from './pipeline.js';

/** Validates files by name, or a path, in this process. */
export async function reportOn(input, { set = {}, profile = 'entur', ...choices } = {}) {
  const path = typeof input === 'string' ? input : folderOf(input);
  const validator = new Validator((await givenSettings(set)).settings, choices);
  try {
    await validator.prepare(profile);
    return await validator.validate(path, { profile, ...choices });
  } finally {
    await validator.close();
  }
}

/** Every finding, not only the first of each rule. */
export async function findingsIn(input, options) {
  const findings = [];
  await reportOn(input, { ...options, onFinding: (finding) => findings.push(finding) });
  return findings;
}

/** The setting for the stop register in a folder, if it has one. */
export const registerIn = (folder, name) =>
  existsSync(join(folder, name)) ? { stopRegister: join(folder, name) } : {};
