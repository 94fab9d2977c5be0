import { basename } from 'node:path';
import { inChunks, passedOver, readWhole, withBundle, xmlMembers } from '../base/files/bundle.js';
import type { Bundle, Member } from '../base/files/member.js';
import { MalformedTree, readTree, type XmlNode } from '../base/xml/tree.js';
import { DeliveryFile, isSharedName } from './delivery-file.js';
import { DeliveryIndex, type KnownPlaces } from './delivery-index.js';
import { Findings, SourceFile } from './findings.js';
import { notChecked } from './not-checked.js';
import { type Report, reportOf, type SchemaKind } from './report.js';
import { type ArchiveRule, isNetex } from './rules/archive.js';
import { catalogueOf, fileRulesOf, SCHEMA_ERROR } from './rules/catalogue.js';
import type { Rule } from './rules/rule.js';
import { addSchemaFindings } from './schema-findings.js';
import { usualVocabulary } from './schemas.js';
import type { SchemaChecker } from './xsd/checker.js';
import type { SchemaError } from './xsd/libxml.js';

export interface ValidationOptions extends KnownPlaces {
  schema?: { kind: SchemaKind; checkers: SchemaChecker[] };
  /** Read from the delivery if left out. */
  codespace?: string;
  /** Reasons, by rule code, why findings are right for this delivery. */
  expected?: Record<string, string>;
  progress?(file: string): void;
}

/** How far reading may run ahead of the schema check. */
const BYTES_IN_FLIGHT = 32 * 2 ** 20;

type Parsed = [SourceFile, DeliveryFile];

/** One pass over a delivery. The rules run here while the schema is checked on another thread. */
class Validation {
  private readonly findings = new Findings();
  private readonly schema: SchemaKind;
  private readonly archiveRules: ArchiveRule[];
  private readonly fileRules: Rule[];
  private readonly index: DeliveryIndex;
  private readonly vocabulary = usualVocabulary();
  private readonly versions = new Set<string>();
  private readonly unparsed: string[] = [];
  private readonly inFlight: [SourceFile, Promise<SchemaError[]>][] = [];

  constructor(private readonly options: ValidationOptions) {
    this.schema = options.schema?.kind ?? 'none';
    this.archiveRules = catalogueOf(this.schema).Archive ?? [];
    this.fileRules = fileRulesOf(this.schema);
    this.index = new DeliveryIndex(options, options.codespace);
  }

  async run(bundle: Bundle): Promise<Report> {
    for (const rule of this.archiveRules)
      for (const message of rule.inArchive?.(bundle) ?? []) this.findings.add(rule, {}, message);
    const members = xmlMembers(bundle).filter(({ name }) => bundle.kind === 'file' || name.endsWith('.xml'));

    // Shared files may refer to each other, so all are read before any is judged.
    const shared: Parsed[] = [];
    for (const member of members.filter(({ name }) => isSharedName(name))) shared.push(...(await this.read(member)));
    this.index.hasAllSharedFiles = this.unparsed.length === 0;
    shared.splice(0).forEach(this.applyRules);
    for (const member of members.filter(({ name }) => !isSharedName(name)))
      (await this.read(member)).forEach(this.applyRules);
    await this.collectSchemaErrors(-1);

    const unread = passedOver(
      bundle,
      members.map(({ name }) => name),
    );
    const { schema, index, vocabulary, versions, unparsed } = this;
    const about = {
      delivery: basename(bundle.path),
      schema,
      codespace: index.codespace ?? null,
      files: members.length,
    };
    return reportOf(
      this.findings,
      {
        ...about,
        notChecked: notChecked({
          schemas: this.options.schema?.checkers.length ?? 0,
          bundle,
          schema,
          index,
          vocabulary,
          versions,
          unparsed,
          passedOver: unread,
        }),
      },
      this.options.expected,
    );
  }

  /** Gives the root if the whole file is well-formed. */
  private async parse(source: SourceFile, place: string): Promise<XmlNode | undefined> {
    let root: XmlNode | undefined;
    try {
      root = await readTree(place, inChunks(source.bytes));
      return root;
    } catch (error) {
      if (!(error instanceof MalformedTree)) throw error;
      root = error.root;
      this.findings.add(
        SCHEMA_ERROR,
        { file: source, line: error.line },
        error.problem.replace(/^./, (first) => first.toUpperCase()),
      );
      return undefined;
    } finally {
      for (const rule of this.archiveRules)
        if (rule.isBrokenBy?.({ bytes: source.bytes, root }))
          this.findings.add(rule, { file: source, line: root?.line ?? 1 });
    }
  }

  /** Parses and indexes a file, and sends it off for its schema check. Gives nothing if it is not NeTEx. */
  private async read(member: Member): Promise<Parsed[]> {
    this.options.progress?.(member.name);
    const source = new SourceFile(member.name, await readWhole(member));
    const root = await this.parse(source, member.place);
    if (!root || !isNetex(root)) {
      this.unparsed.push(member.name);
      return [];
    }
    const file = new DeliveryFile(member.name, root);
    for (const word of file.vocabulary) this.vocabulary.add(word);
    this.versions.add(root.attributes.version?.split(':')[0] ?? '');
    this.index.add(file);
    await this.collectSchemaErrors(BYTES_IN_FLIGHT);
    for (const checker of this.options.schema?.checkers ?? [])
      this.inFlight.push([source, checker.check(this.vocabulary, source.bytes)]);
    return [[source, file]];
  }

  private readonly applyRules = ([source, file]: Parsed): void => {
    for (const rule of this.fileRules) {
      if (rule.only === (file.isShared ? 'line' : 'shared')) continue;
      for (const hit of rule.find(file, this.index)) {
        const [node, message] = Array.isArray(hit) ? hit : [hit];
        this.findings.add(rule, { file: source, node }, message);
      }
    }
    this.index.remember(file);
  };

  /** Waits for the oldest schema checks, until no more than `bytes` are left in flight. */
  private async collectSchemaErrors(bytes: number): Promise<void> {
    let left = this.inFlight.reduce((total, [source]) => total + source.bytes.length, 0);
    while (left > bytes) {
      const [source, errors] = this.inFlight.shift() ?? [];
      if (!source || !errors) return;
      await addSchemaFindings(this.findings, source, await errors);
      left -= source.bytes.length;
    }
  }
}

/** Validates a Nordic delivery (a zip, a folder or one file) as Entur would, but goes on after an error. */
export const validateDelivery = (path: string, options: ValidationOptions): Promise<Report> =>
  withBundle(path, (bundle) => new Validation(options).run(bundle));
