import { readStopRegister } from '../../../formats/reference/stop-register.js';
import { SchemaChoice } from '../../../validation/schema-choice.js';
import { usualVocabulary } from '../../../validation/schemas.js';
import { validateDelivery } from '../../../validation/validation.js';
import { fileOf, folderOf } from '../../support/files.js';
import { STAND_IN_XSD } from '../../support/schemas.js';
import { CLEAN, SHARED } from './edits.js';

/** Stands in for the threads, so that the rules are tested alone and quickly. */
const NO_ERRORS = { check: async () => [] };
const settings = { xsd: STAND_IN_XSD };

/** The shared file's own stop places serve as the stop register. */
export async function ruleReport(input, { profile = 'entur', threads = NO_ERRORS, registers, ...options } = {}) {
  const path = typeof input === 'string' ? input : folderOf(input);
  const stops = await readStopRegister(fileOf(input[SHARED] ?? CLEAN[SHARED])).catch(() => undefined);
  return validateDelivery(path, {
    vocabulary: usualVocabulary(),
    profile,
    threads,
    schemas: new SchemaChoice(settings, { profile: 'schema', isFullSchema: true }),
    registers: { stops, organisations: new Set(['TST:Authority:1']), ...registers },
    ...options,
  });
}

export const counts = async (input, options) => (await ruleReport(await input, options)).counts;
