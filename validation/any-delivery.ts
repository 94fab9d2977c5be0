// Gathers what a validation needs from the settings: the schemas, the registers and the accepted findings.
import { badInput } from '../base/failure.js';
import { readTextFile } from '../base/files/text-file.js';
import type { Places } from '../formats/netex/stop-register.js';
import { readStopRegister } from '../formats/reference/stop-register.js';
import { readAirports } from '../formats/reference/tables.js';
import { PROFILE_NAMES, type ProfileName, type Settings } from '../settings/definitions.js';
import { referencePath, registerPath } from '../settings/paths.js';
import { coresOf, resourcesOf } from '../settings/resources.js';
import { AcceptedFindings } from './findings/accepted.js';
import { rulesOf } from './profiles.js';
import type { Registers } from './reading/delivery.js';
import type { Report } from './report.js';
import { SchemaChoice, type SchemaWishes } from './schema-choice.js';
import { officialSchema, usualVocabulary } from './schemas.js';
import { type ValidationOptions, validateDelivery } from './validation.js';
import { wholeFile } from './xsd/pieces.js';
import type { Schema } from './xsd/schema.js';
import { Threads } from './xsd/threads.js';

export type Choices = SchemaWishes &
  Omit<ValidationOptions, 'schemas' | 'threads' | 'resources' | 'vocabulary' | 'registers' | 'accepted'>;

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
  if (!ids) throw badInput(`${path} is not an organisation register: it has no id such as ABC:Authority:1.`);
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

/** What all the deliveries of one `Validator` have in common. */
export type CommonChoices = Omit<SchemaWishes, 'profile'> & Pick<Choices, 'signal'>;

/** NeTEx has fewer names than this. A delivery that brings more has made them up, and must not slow the others down. */
const MOST_NEW_NAMES = 5000;

const LONGEST_WAIT_MS = 3000;

/**
 * Validates deliveries one after another. They share the registers, the threads and the compiled schema, which is
 * compiled again only for a delivery with an element name that none before it had.
 */
export class Validator {
  private threads: Threads;
  private readonly schemas = new Map<string, Schema>();
  private vocabulary = usualVocabulary();
  private registers: Registers = {};
  private letGo?: NodeJS.Timeout;
  accepted?: AcceptedFindings;

  constructor(
    private readonly settings: Settings,
    private readonly common: CommonChoices,
  ) {
    this.threads = new Threads(coresOf(settings));
    common.signal?.addEventListener('abort', this.close);
  }

  /** Reads what the settings name, and refuses what is wrong with it. Call it once, before `validate`. */
  async prepare(profile: ProfileName): Promise<void> {
    const { settings } = this;
    // A thread takes a while to start, so it is started while the rest is prepared.
    if (this.common.isOwn || officialSchema(settings.xsd)) this.threads.start();
    this.accepted = settings.accept ? new AcceptedFindings(settings.accept) : undefined;
    this.accepted?.refuseUnknownRules(PROFILE_NAMES.flatMap(rulesOf).map(({ code }) => code));
    this.schemasFor(profile);
    this.registers = await registersOf(settings);
  }

  private schemasFor(profile: ProfileName): SchemaChoice {
    return new SchemaChoice(this.settings, { ...this.common, profile }, this.schemas);
  }

  /** Has a thread compile the schemas for the usual names, while the delivery is still being made. */
  async compileAhead(profile: ProfileName): Promise<void> {
    for (const schema of this.schemasFor(profile).all) {
      const files = (await schema.outline()) && (await schema.specialised(this.vocabulary));
      // The delivery's own first piece meets any failure again.
      this.threads.check({ entry: schema.entry, files, piece: wholeFile('<nothing/>', 0) }).catch(() => {});
    }
    // A delivery that takes long to make may need the thread's memory, and gains little from its early start.
    this.letGo = setTimeout(() => void this.recover(), LONGEST_WAIT_MS).unref();
  }

  /** Makes the schema serve for these names too, from its next compile. */
  expect(names: ReadonlySet<string>): void {
    if (names.size <= MOST_NEW_NAMES) for (const name of names) this.vocabulary.add(name);
  }

  async validate(path: string, choices: Omit<Choices, keyof CommonChoices>): Promise<Report> {
    clearTimeout(this.letGo);
    const { threads, vocabulary, registers, accepted } = this;
    const known = vocabulary.size;
    accepted?.forgetUse();
    const resources = resourcesOf(this.settings);
    const shared = { schemas: this.schemasFor(choices.profile), threads, resources, vocabulary, registers, accepted };
    try {
      return await validateDelivery(path, { ...this.common, ...choices, ...shared });
    } finally {
      if (vocabulary.size > known + MOST_NEW_NAMES) this.vocabulary = new Set([...vocabulary].slice(0, known));
    }
  }

  /** Call it after a validation has failed. That may have left a thread dead, or busy with pieces that nobody awaits. */
  async recover(): Promise<void> {
    const { threads } = this;
    this.threads = new Threads(coresOf(this.settings));
    await threads.close();
  }

  readonly close = (): Promise<void> => {
    clearTimeout(this.letGo);
    this.common.signal?.removeEventListener('abort', this.close);
    return this.threads.close();
  };
}
