import { type Places, readStopRegister } from '../../formats/netex/stop-register.js';
import type { Report } from '../../formats/netex/validate/report.js';
import { CONTRACT, officialSchema, usualVocabulary } from '../../formats/netex/validate/schemas.js';
import { type ValidationOptions, validateDelivery } from '../../formats/netex/validate/validation.js';
import { readAirports } from '../../formats/reference/tables.js';
import { SchemaChecker } from '../../formats/xsd/checker.js';
import { cacheFolder, type Settings } from '../../pipeline/settings/definitions.js';
import { referencePath } from '../load/stage.js';

export interface Choices extends Pick<ValidationOptions, 'codespace' | 'expected' | 'progress' | 'register'> {
  stops?: string;
  isFullSchema?: boolean;
  /** Our own delivery can be held to our contract where the official schema is not installed. */
  isOwn?: boolean;
}

function airportPlaces(settings: Settings): Places {
  const airports = readAirports(referencePath('airports', settings));
  return new Map(
    airports.flatMap(({ quay: id, name, latitude, longitude }) =>
      id ? [[id, { id, version: 0, name, latitude, longitude, mode: 'air', importedIds: [] }]] : [],
    ),
  );
}

function startSchemaCheck(settings: Settings, { isFullSchema, isOwn }: Choices): ValidationOptions['schema'] {
  const entry = officialSchema(settings.xsd);
  if (!entry && !isOwn) return undefined;
  const checker = new SchemaChecker({
    entry: entry ?? CONTRACT,
    cache: entry && !isFullSchema ? cacheFolder(settings) : undefined,
  });
  checker.check(usualVocabulary());
  return { kind: entry ? 'official' : 'contract', checker };
}

/** Validates a delivery with the schema and the places that the settings give. The stage and the command both come here. */
export async function validateAny(path: string, settings: Settings, choices: Choices): Promise<Report> {
  const schema = startSchemaCheck(settings, choices);
  try {
    const register = choices.stops ? await readStopRegister(choices.stops) : choices.register;
    return await validateDelivery(path, { ...choices, schema, register, fallback: airportPlaces(settings) });
  } finally {
    await schema?.checker.close();
  }
}
