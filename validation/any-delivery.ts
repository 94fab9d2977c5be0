import { type Places, readStopRegister } from '../formats/netex/stop-register.js';
import { readAirports } from '../formats/reference/tables.js';
import type { Settings } from '../settings/definitions.js';
import { cacheFolder, referencePath } from '../settings/paths.js';
import type { Report } from './report.js';
import { CONTRACT, epipSchema, officialSchema, usualVocabulary } from './schemas.js';
import { type ValidationOptions, validateDelivery } from './validation.js';
import { SchemaChecker } from './xsd/checker.js';

export interface Choices extends Pick<ValidationOptions, 'codespace' | 'expected' | 'progress' | 'register'> {
  stops?: string;
  isFullSchema?: boolean;
  isEpip?: boolean;
  /** Our own delivery can be held to our contract where the official schema is not installed. */
  isOwn?: boolean;
  signal?: AbortSignal;
}

function airportPlaces(settings: Settings): Places {
  const airports = readAirports(referencePath('airports', settings));
  return new Map(
    airports.flatMap(({ quay: id, name, latitude, longitude }) =>
      id ? [[id, { id, version: 0, name, latitude, longitude, mode: 'air', importedIds: [] }]] : [],
    ),
  );
}

function startSchemaCheck(settings: Settings, { isFullSchema, isOwn, isEpip }: Choices): ValidationOptions['schema'] {
  const official = officialSchema(settings.xsd);
  const entries = [...(isEpip ? [epipSchema(settings.epipXsd)] : []), ...(official ? [official] : [])];
  if (entries.length === 0)
    return isOwn ? { kind: 'contract', checkers: [new SchemaChecker({ entry: CONTRACT })] } : undefined;
  const checkers = entries.map(
    (entry) => new SchemaChecker({ entry, cache: isFullSchema ? undefined : cacheFolder(settings) }),
  );
  for (const checker of checkers) checker.check(usualVocabulary());
  return { kind: isEpip ? 'epip' : 'official', checkers };
}

/** Validates a delivery with the schema and the places that the settings give. The stage and the command both come here. */
export async function validateAny(path: string, settings: Settings, choices: Choices): Promise<Report> {
  const schema = startSchemaCheck(settings, choices);
  const stop = (): Promise<unknown> => Promise.all(schema?.checkers.map((checker) => checker.close()) ?? []);
  choices.signal?.addEventListener('abort', stop);
  try {
    const register = choices.stops ? await readStopRegister(choices.stops) : choices.register;
    return await validateDelivery(path, { ...choices, schema, register, fallback: airportPlaces(settings) });
  } finally {
    choices.signal?.removeEventListener('abort', stop);
    await stop();
  }
}
