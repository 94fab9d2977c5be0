// Chooses the XSD schemas for each file of a delivery, by the profile and by the version that the file declares.
import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { counted, listed } from '../base/wording.js';
import type { ProfileName, Settings } from '../settings/definitions.js';
import { cacheFolder } from '../settings/paths.js';
import type { SchemaKind, SchemaUsed } from './report.js';
import { CONTRACT, epipSchema, officialSchema, schemasByVersion, siriSchema } from './schemas.js';
import { Schema } from './xsd/schema.js';

/** The `version` that every release of Entur's schema has, so it does not tell them apart. */
const VERSION_OF_ANY = '1.1';
/** The releases that we know, by the digest of their files. */
const RELEASES: Record<string, Omit<SchemaUsed, 'files'>> = {
  ed6502758c7aa0d357ca81f8067bf9f1: { name: 'entur/NeTEx', version: '1.15' },
};

interface Installed extends SchemaUsed {
  schema: Schema;
}

/** A schema with the name and version that a report gives it. `givenVersion` is from the setting xsdVersions. */
function installed(schema: Schema, givenVersion?: string): Installed {
  const folder = dirname(schema.entry);
  const [, own = null] = /<(?:\w+:)?schema\s[^>]*?\bversion="([^"]+)"/.exec(readFileSync(schema.entry, 'utf8')) ?? [];
  const name = basename(basename(folder) === 'xsd' ? dirname(folder) : folder);
  const version = own === VERSION_OF_ANY || own === null ? (givenVersion ?? own) : own;
  return { schema, files: 0, ...(RELEASES[schema.digest] ?? { name, version }) };
}

/** The NeTEx version in a root's `version` attribute, such as `1.15:NO-NeTEx-networktimetable:1.5` or `ntx:1.1`. */
const versionIn = (declared = ''): string | undefined => /^\s*(?:[a-z]+:)?v?(\d+(?:\.\d+)*)/i.exec(declared)?.[1];
/** Whether a version is in a series, as 1.0.15 is in 1.0. */
const isWithin = (version: string, series: string): boolean => `${version}.`.startsWith(`${series}.`);

type SchemaSettings = Pick<Settings, 'xsd' | 'epipXsd' | 'siriXsd' | 'xsdVersions' | 'cache'>;

export interface SchemaWishes {
  profile: ProfileName;
  /** Set to leave the whole check to libxml2, with each schema as it is. That is slower. */
  isFullSchema?: boolean;
  /** Set for a delivery that we made. Without the official schema, it is held to our own small one, the contract. */
  isOwn?: boolean;
}

/** Chooses each file's schemas, and remembers its choices for the report. */
export class SchemaChoice {
  /** The schemas that every file is held to, beside its main one. Only EPIP has one. */
  private readonly always: Installed[] = [];
  /** The main schema for a file whose version has none of its own. */
  private readonly usual?: Installed;
  /** The schemas of the setting xsdVersions, with the most exact version first. */
  private readonly byVersion: [string, Installed][] = [];
  /** How many files declare each version that they were not held to. */
  private readonly others = new Map<string, number>();
  private hasUncheckedFile = false;
  private readonly isSiri: boolean;
  /** With these two, another thread can make the same choices. */
  readonly settings: SchemaSettings;
  readonly wishes: SchemaWishes;

  constructor(
    settings: SchemaSettings,
    { profile, isFullSchema, isOwn }: SchemaWishes,
    /** The schemas that earlier deliveries with the same settings have opened, by their entry. More are added to it. */
    opened = new Map<string, Schema>(),
  ) {
    const { xsd, epipXsd, siriXsd, xsdVersions, cache } = settings;
    this.settings = { xsd, epipXsd, siriXsd, xsdVersions, cache };
    this.wishes = { profile, isFullSchema, isOwn };
    const open = (entry: string, version?: string): Installed => {
      const schema =
        opened.get(entry) ?? new Schema(entry, isFullSchema ? undefined : cacheFolder(settings), isFullSchema);
      opened.set(entry, schema);
      return installed(schema, version);
    };
    this.isSiri = profile === 'siri';
    if (this.isSiri) {
      this.usual = { ...open(siriSchema(settings.siriXsd)), name: 'SIRI' };
      return;
    }
    const official = officialSchema(settings.xsd);
    this.always = profile === 'epip' ? [open(epipSchema(settings.epipXsd))] : [];
    this.byVersion = schemasByVersion(settings.xsdVersions)
      .sort(([a], [b]) => b.length - a.length)
      .map(([version, entry]) => [version, open(entry, version)]);
    if (official) this.usual = open(official);
    else if (isOwn && profile !== 'epip')
      this.usual = { schema: new Schema(CONTRACT), name: "rutefly's contract", version: null, files: 0 };
  }

  get all(): Schema[] {
    return this.choices.map(({ schema }) => schema);
  }

  private get choices(): Installed[] {
    return [...this.always, ...(this.usual ? [this.usual] : []), ...this.byVersion.map(([, choice]) => choice)];
  }

  /** The schema of the setting xsdVersions for a version. */
  private namedFor(declared?: string): Installed | undefined {
    return this.byVersion.find(([series]) => declared && isWithin(declared, series))?.[1];
  }

  private chosenFor(declared?: string): Installed[] {
    const main = this.namedFor(declared) ?? this.usual;
    return [...this.always, ...(main ? [main] : [])];
  }

  /** The schemas for a file whose root has this `version`. */
  choose(attribute?: string): Schema[] {
    return this.chosenFor(versionIn(attribute)).map(({ schema }) => schema);
  }

  /** Counts a file whose root has this `version`, for the report. */
  count(attribute?: string): void {
    const declared = versionIn(attribute);
    const named = this.namedFor(declared);
    const main = named ?? this.usual;
    const chosen = this.chosenFor(declared);
    for (const choice of chosen) choice.files += 1;
    this.hasUncheckedFile ||= !main;
    const fits = ({ version }: Installed): boolean =>
      !declared || !version || isWithin(declared, version) || isWithin(version, declared);
    if (main && declared && !named && !chosen.some(fits))
      this.others.set(structuredClone(declared), (this.others.get(declared) ?? 0) + 1);
  }

  /** Whether every file was held to an official schema. */
  get hasOfficial(): boolean {
    const isContractUsed = this.usual?.schema.entry === CONTRACT && this.usual.files > 0;
    return !this.hasUncheckedFile && !isContractUsed && this.choices.length > this.always.length;
  }

  get kind(): SchemaKind {
    if (this.always.length > 0) return 'epip';
    if (this.hasOfficial) return 'official';
    return this.usual ? 'contract' : 'none';
  }

  get used(): SchemaUsed[] {
    return this.choices.filter(({ files }) => files > 0).map(({ name, version, files }) => ({ name, version, files }));
  }

  get notes(): string[] {
    const others = [...this.others].sort(([, a], [, b]) => b - a);
    if (others.length === 0) return [];
    const standard = this.isSiri ? 'SIRI' : 'NeTEx';
    const declarations = others.map(
      ([version, files]) => `${counted(files, 'file')} ${files === 1 ? 'declares' : 'declare'} ${standard} ${version}`,
    );
    const advice = this.isSiri
      ? 'The setting siriXsd names another schema.'
      : 'The setting xsdVersions gives a version its own schema.';
    return [`${listed(declarations)}, but the check was against version ${this.usual?.version}. ${advice}`];
  }
}
