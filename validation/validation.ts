// Validates a delivery in one pass. Each file is streamed past the profile's rules and the XSD check at the same time.
// A profile is a named set of rules, such as `entur`. The `Judge` runs those rules, and the `Survey` notes what kind of
// delivery it is. Shared files, whose names start with an underscore, are read before the line files.
import { basename, dirname, join } from 'node:path';
import type { Resources } from '../base/database.js';
import { badInput } from '../base/failure.js';
import { isHidden, passedOver, withBundle, xmlMembers } from '../base/files/bundle.js';
import { type Bundle, type Member, sizeOf } from '../base/files/member.js';
import { SpillFile } from '../base/files/spill-file.js';
import { counted, listed } from '../base/wording.js';
import { MalformedXml } from '../base/xml/parse.js';
import { isSharedName } from '../formats/netex/write/file-names.js';
import type { ProfileName } from '../settings/definitions.js';
import type { Baseline } from './findings/baseline.js';
import { addExcerpts } from './findings/excerpts.js';
import { type FindingOptions, Findings } from './findings/findings.js';
import { Judge } from './judge.js';
import { gapsOf } from './memories/gaps.js';
import { notChecked } from './not-checked.js';
import { PROFILES, rulesOf } from './profiles.js';
import { Delivery, type DeliveryFile, type Registers } from './reading/delivery.js';
import { FileReader, type Follower, View } from './reading/file-reader.js';
import { ParserThread } from './reading/parser-thread.js';
import { ROOT } from './reading/steps.js';
import { type FailOn, type Report, reportOf } from './report.js';
import { type ArchiveRule, GTFS_FILES } from './rules/archive.js';
import { SCHEMA_ERROR, SCHEMA_WARNING, withAdvice } from './rules/schema.js';
import type { SchemaChoice } from './schema-choice.js';
import { usualVocabulary } from './schemas.js';
import { type OtherKind, Survey } from './survey.js';
import type { FileCheck } from './xsd/file-check.js';
import { SchemaCheck } from './xsd/schema-check.js';
import type { Threads } from './xsd/threads.js';

export interface ValidationOptions extends FindingOptions {
  profile: ProfileName;
  schemas: SchemaChoice;
  threads: Threads;
  /** Without these, every file is parsed on this thread. */
  resources?: Pick<Resources, 'cores' | 'scratchIn'>;
  /** The names that the schemas are cut down to. The delivery's own are added to it. */
  vocabulary: Set<string>;
  registers: Registers;
  baseline?: Baseline;
  /** Read from the delivery if left out. */
  codespace?: string;
  failOn?: FailOn;
  withExcerpts?: boolean;
  /** The XSD check cuts a large file into pieces of about this many characters. */
  pieceSize?: number;
  progress?(text: string): void;
  signal?: AbortSignal;
}

/** Progress within a file is reported after about this many characters. */
const PROGRESS_CHARACTERS = 2 ** 22;

/** A second thread parses a file only if the file and its delivery have more bytes than this. */
const WORTH_A_THREAD = { delivery: 2 ** 24, file: 2 ** 18 };

const IS_GTFS: OtherKind = {
  profile: null,
  message: 'This is GTFS, not NeTEx. "rutefly run" converts it, and validates the result.',
};

/** A zip in a folder is most likely a delivery of its own, and a verdict on the folder would seem to cover it. */
function refuseZipsInFolder({ kind, path, members }: Bundle): void {
  const zips = members.map(({ name }) => name).filter((name) => /\.zip$/i.test(name) && !isHidden(name));
  if (kind !== 'folder' || !zips[0]) return;
  throw badInput(
    `${path} holds ${counted(zips.length, 'zip')} (${listed(zips, 3)}), but a folder is checked as one delivery of XML files. ` +
      `To check each delivery in it, give ${join(path, dirname(zips[0]), '*')}. Otherwise take the zips out.`,
  );
}

/** The rules and the schema's keys are checked on this thread. Others parse large files, and run libxml2. */
class Validation {
  private readonly delivery: Delivery;
  private readonly findings: Findings;
  private readonly judge: Judge;
  private readonly survey = new Survey();
  private readonly schemaCheck: SchemaCheck;
  private readonly archiveRules: ArchiveRule[];
  private readonly views: { shared: View; line: View };
  private parserThread?: ParserThread;

  constructor(private readonly options: ValidationOptions) {
    const profile = PROFILES[options.profile];
    const spillFile = new SpillFile(options.resources?.scratchIn);
    this.delivery = new Delivery(profile, options.registers, options.codespace, spillFile);
    this.findings = new Findings(options);
    this.judge = new Judge(rulesOf(options.profile), this.findings);
    this.archiveRules = profile.subjects.Archive ?? [];
    this.schemaCheck = new SchemaCheck(
      options.threads,
      options.vocabulary,
      (spot, message, isWarning) =>
        this.findings.add(isWarning ? SCHEMA_WARNING : SCHEMA_ERROR, spot, withAdvice(message)),
      options.pieceSize,
    );
    const viewOf = (isShared: boolean): View =>
      new View([...this.judge.watchesOf(isShared, profile), ...this.survey.watches], profile.disregards, (name) => {
        options.vocabulary.add(name);
        this.survey.names.add(name);
      });
    this.views = { shared: viewOf(true), line: viewOf(false) };
  }

  /** A profile without archive rules lets the schema alone decide what a file's root may be. */
  private get takesAnyRoot(): boolean {
    return this.archiveRules.length === 0;
  }

  /** A profile that has no rule on what an archive holds reads the files that end in upper-case .XML too. */
  private get takesAnyFile(): boolean {
    return !this.archiveRules.some(({ inArchive }) => inArchive);
  }

  async run(bundle: Bundle): Promise<Report> {
    const cores = this.options.resources?.cores ?? 1;
    if (cores > 1 && sizeOf(bundle.members) > WORTH_A_THREAD.delivery) this.parserThread = new ParserThread();
    try {
      return await this.check(bundle);
    } finally {
      this.delivery.spillFile?.close();
      await this.parserThread?.close();
    }
  }

  private async check(bundle: Bundle): Promise<Report> {
    const { delivery, findings, judge, schemaCheck, options } = this;
    refuseZipsInFolder(bundle);
    const members = xmlMembers(bundle).filter(
      ({ name }) => bundle.kind === 'file' || this.takesAnyFile || name.endsWith('.xml'),
    );
    for (const rule of this.archiveRules)
      for (const message of rule.inArchive?.(bundle) ?? [])
        findings.add(rule, undefined, message, members.length === 0);
    if (members.length === 0 && this.takesAnyFile)
      throw badInput(`${bundle.path} holds no .xml file. Give a zip, a folder or an XML file of the delivery.`);
    for (const schema of options.schemas.all) await schemaCheck.prepare(schema);

    // A shared file may refer into a later one, so all of them are read before any is judged as a whole.
    // When the delivery is read as a whole, every file may.
    const waits = ({ name }: Member): boolean => delivery.reading.isWhole || isSharedName(name);
    for (const member of members.filter(waits)) await this.read(member);
    for (const file of delivery.files) judge.finishFile(file);
    for (const member of members.filter((member) => !waits(member))) judge.finishFile(await this.read(member));
    judge.finishDelivery(delivery);
    await schemaCheck.keepUp(0);
    if (options.withExcerpts) await addExcerpts(members, findings.quoted);
    return this.report(bundle, members);
  }

  private async report(bundle: Bundle, members: Member[]): Promise<Report> {
    const { delivery, findings, survey } = this;
    const { profile, schemas, accepted, baseline, failOn } = this.options;
    const unread = passedOver(
      bundle,
      members.map(({ name }) => name),
    );
    const isGtfs = members.length === 0 && unread.some((name) => GTFS_FILES.includes(basename(name)));
    const unreadable = delivery.files.filter(({ isUnreadable }) => isUnreadable).map(({ name }) => name);
    const about = {
      profile,
      delivery: basename(bundle.path),
      schema: schemas.kind,
      schemas: schemas.used,
      codespace: delivery.codespace ?? null,
      files: members.length,
      otherKind: isGtfs ? IS_GTFS : survey.otherKind(profile, findings.countOf('NETEX_ID_2')),
      lastDate: unreadable.length > 0 ? null : survey.lastDate,
      notes: [...schemas.notes, ...(accepted?.notes ?? [])],
      notChecked: notChecked({ bundle, profile, delivery, schemas, passedOver: unread }),
    };
    const report = reportOf(findings, about, failOn);
    if (!baseline) return report;
    const added = report.rules.reduce((total, rule) => total + (rule.new ?? 0), 0);
    const outside = new Set([...gapsOf(delivery).outside].map((id) => delivery.texts.textOf(id)));
    const rest = await baseline.rest(report.notChecked, { profile, unreadable, passedOver: unread, outside });
    return { ...report, baseline: { new: added, ...rest } };
  }

  /** Passes a file's text and elements on to the XSD checks. The root element decides which schemas those use. */
  private followerOf(file: DeliveryFile, checks: FileCheck[]): Follower {
    const { schemaCheck, options } = this;
    // The text that is read before the schemas are known. They are given it when the root opens.
    let beforeRoot: string | undefined = '';
    let read = 0;
    return {
      async read(text: string): Promise<void> {
        options.signal?.throwIfAborted();
        const isTimeToReport = read % PROGRESS_CHARACTERS <= text.length && read > text.length;
        if (isTimeToReport && file.member.size > read)
          options.progress?.(`${file.name}, ${Math.floor((100 * read) / file.member.size)}%`);
        read += text.length;
        if (beforeRoot !== undefined) beforeRoot += text;
        for (const check of checks) check.read(text);
        await schemaCheck.keepUp();
      },
      open: (node, step, depth, followsText): void => {
        if (depth === 0) {
          file.isUnreadable = step.path !== ROOT && !this.takesAnyRoot;
          for (const schema of file.isUnreadable ? [] : options.schemas.choose(node.attributes.version))
            checks.push(schemaCheck.start(file, schema));
          for (const check of checks) check.read(beforeRoot ?? '');
          beforeRoot = undefined;
        }
        for (const check of checks) check.open(node, step, depth, followsText);
      },
      close(node, step, depth, cursor, text): void {
        for (const check of checks) check.close(node, step, depth, cursor, text);
      },
      knows: (name) => schemaCheck.knows(name) || usualVocabulary().has(name),
    };
  }

  private async read(member: Member): Promise<DeliveryFile> {
    this.options.progress?.(member.name);
    const file = this.delivery.add(member);
    const checks: FileCheck[] = [];
    const reader = new FileReader(
      file,
      file.isShared ? this.views.shared : this.views.line,
      this.followerOf(file, checks),
    );
    try {
      await reader.readAll(member.size > WORTH_A_THREAD.file ? this.parserThread : undefined);
    } catch (error) {
      if (!(error instanceof MalformedXml)) throw error;
      file.isUnreadable = true;
      const message = error.problem.replace(/^./, (first) => first.toUpperCase());
      this.findings.add(SCHEMA_ERROR, { file, ...error.at, objectId: 0 }, message);
    }
    for (const rule of this.archiveRules) {
      const fault = rule.isBrokenBy?.({ bytes: reader.start, isNetex: reader.isNetex, root: reader.root });
      if (fault) this.findings.add(rule, file.root, fault === true ? undefined : fault);
    }
    for (const check of checks) this.schemaCheck.end(check);
    await this.schemaCheck.keepUp();
    return file;
  }
}

/** Validates a delivery (a zip, a folder or one file) under a profile. Unlike Entur, it goes on after an error. */
export const validateDelivery = (path: string, options: ValidationOptions): Promise<Report> =>
  withBundle(path, (bundle) => new Validation(options).run(bundle));
