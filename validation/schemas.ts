// Finds the XSD schemas on disk: the official NeTEx schema, EPIP's, SIRI's, and our own contract.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { badInput } from '../base/failure.js';
import { packagePath } from '../base/package.js';

const ENTRY = 'NeTEx_publication.xsd';

/** A small schema of exactly what our own deliveries contain. It serves where the official one is not installed. */
export const CONTRACT = packagePath('schemas/delivery.xsd');

export const HOW_TO_GET_XSD =
  'Get it with "git clone --depth 1 --branch v1.0.15 https://github.com/entur/NeTEx", and point the setting xsd or RUTEFLY_XSD at that folder.';

/**
 * The entry point of the official schema: in the folder that the settings name, else in the submodule if it is there.
 */
export function officialSchema(folder: string | null, setting = 'xsd'): string | undefined {
  const root = folder ?? packagePath('xsd');
  const entry = [join(root, 'xsd', ENTRY), join(root, ENTRY)].find(existsSync);
  if (!entry && folder)
    throw badInput(
      `The setting ${setting} names ${folder}, which has no xsd/${ENTRY}.\n` +
        `Point it at a copy of https://github.com/entur/NeTEx or https://github.com/NeTEx-CEN/NeTEx.`,
    );
  return entry;
}

/** The entry point for each version that the setting xsdVersions names. */
export const schemasByVersion = (pairs: string[] | null): [version: string, entry: string][] =>
  (pairs ?? []).map((pair) => {
    const version = pair.slice(0, pair.indexOf('='));
    const folder = pair.slice(pair.indexOf('=') + 1);
    return [version, officialSchema(folder, 'xsdVersions') ?? ''];
  });

/**
 * The element names that our own deliveries use. The XSD check cuts the schema down to the names that occur, and seldom
 * needs to do that again if it starts from these.
 */
export const usualVocabulary = (): Set<string> =>
  new Set(readFileSync(CONTRACT, 'utf8').match(/(?<=<element name=")\w+/g));

export function epipSchema(folder: string | null): string {
  const entry = join(folder ?? '', 'NeTEx_publication_EPIP.xsd');
  if (folder && existsSync(entry)) return entry;
  const problem = folder ? `There is no ${entry}.` : 'EPIP needs its own schema.';
  throw badInput(`${problem}\nPoint the setting epipXsd at a copy of https://github.com/NeTEx-CEN/NeTEx-Profile-EPIP.`);
}

/** The entry point of SIRI's schema: in the folder that the setting names, else where set-up has put it. */
export function siriSchema(folder: string | null): string {
  const root = folder ?? packagePath('xsd-siri');
  const entry = [join(root, 'xsd', 'siri.xsd'), join(root, 'siri.xsd')].find(existsSync);
  if (entry) return entry;
  const problem = folder
    ? `The setting siriXsd names ${folder}, which has no xsd/siri.xsd.`
    : "SIRI's schema is not installed.";
  throw badInput(
    `${problem}\nGet it with "git clone --depth 1 --branch v2.0r https://github.com/TransmodelEcosystem/SIRI", ` +
      `and point the setting siriXsd or RUTEFLY_SIRI_XSD at that folder.`,
  );
}
