// Gathers what a validation needs from the settings: the schemas, the registers and the accepted findings.
import { badInput } from '../base/failure.js';
import { readTextFile } from '../base/files/text-file.js';
import type { Places } from '../formats/netex/stop-register.js';
import { readStopRegister } from '../formats/reference/stop-register.js';
import { readAirports } from '../formats/reference/tables.js';
import { PROFILE_NAMES, type Settings } from '../settings/definitions.js';
import { referencePath, registerPath } from '../settings/paths.js';
import { AcceptedFindings } from './findings/accepted.js';
import { rulesOf } from './profiles.js';
import type { Registers } from './reading/delivery.js';
import type { Report } from './report.js';
import { SchemaChoice, type SchemaWishes } from './schema-choice.js';
import { officialSchema } from './schemas.js';
import { type ValidationOptions, validateDelivery } from './validation.js';
import { Threads } from './xsd/threads.js';

export type Choices = SchemaWishes & Omit<ValidationOptions, 'schemas' | 'threads' | 'registers' | 'accepted'>;

/** The quays of the airports table, which give coordinates where no stop register does. */
function airportPlaces(settings: Settings): Places {
  const periods = readAirports(referencePath('airports', settings)).flatMap((airport) => airport.periods);
  return new Map(
    periods.flatMap(({ quay: id, name, latitude, longitude }) =>
      id ? [[id, { id, version: 0, name, latitude, longitude, mode: 'air', importedIds: [] }]] : [],
    ),
  );
}

/** The ids in a file, whether it is a plain list, a table or JSON. */
function readOrganisations(path: string): Set<string> {
  const ids = readTextFile(path).match(/[A-Z]{3}:[A-Za-z]+:[\w-]+/g);
  if (!ids) throw badInput(`${path} is no organisation register: it has no id such as ABC:Authority:1.`);
  return new Set(ids);
}

async function registersOf(settings: Settings): Promise<Registers> {
  const stops = registerPath(settings);
  const organisations = settings.organisationRegister;
  return {
    organisations: organisations ? readOrganisations(organisations) : undefined,
    fallback: airportPlaces(settings),
    stops: stops ? await readStopRegister(stops) : undefined,
  };
}

/** Validates a delivery. Both the stage and the command `validate` use this. */
export async function validateAny(path: string, settings: Settings, choices: Choices): Promise<Report> {
  const threads = new Threads();
  const stop = (): Promise<void> => threads.close();
  choices.signal?.addEventListener('abort', stop);
  try {
    // A thread takes a while to start, so it is started while the rest is prepared.
    if (choices.isOwn || officialSchema(settings.xsd)) threads.start();
    const accepted = settings.accept ? new AcceptedFindings(settings.accept) : undefined;
    accepted?.refuseUnknownRules(PROFILE_NAMES.flatMap(rulesOf).map(({ code }) => code));
    const schemas = new SchemaChoice(settings, choices);
    return await validateDelivery(path, {
      ...choices,
      schemas,
      threads,
      accepted,
      registers: await registersOf(settings),
    });
  } finally {
    choices.signal?.removeEventListener('abort', stop);
    await stop();
  }
}
