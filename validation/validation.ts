// Validates a delivery in one pass, under a profile, which is a named set of rules such as `entur`.
// Each thread has a `FileChecker`, which checks some of the files and hands rows over to the main thread. That takes
// the rows in the order of the files, runs the checks across files, and makes the report.
import { basename, dirname, join } from 'node:path';
import { badInput } from '../base/failure.js';
import { isHidden, passedOver, withBundle, xmlMembers } from '../base/files/bundle.js';
import { type Bundle, type Member, sizeOf } from '../base/files/member.js';
import { makeScratch } from '../base/files/scratch.js';
import { SpillFile } from '../base/files/spill-file.js';
import { packagePath } from '../base/package.js';
import type { Resources } from '../base/resources.js';
import { runJob } from '../base/thread-pool.js';
import { counted, listed } from '../base/wording.js';
import { isSharedName } from '../formats/netex/write/file-names.js';
import {
  type CheckerOptions,
  DECLARED_VERSION,
  type FileBatch,
  FileChecker,
  type Note,
  REJECTED,
} from './file-checker.js';
import type { Baseline } from './findings/baseline.js';
import { addExcerpts } from './findings/excerpts.js';
import { FINDING, type FindingOptions, Findings } from './findings/findings.js';
import { Judge } from './judge.js';
import { lineBatchesOf, threadsFor, type WorkerOrder } from './line-batches.js';
import { gapsOf } from './memories/gaps.js';
import { notChecked } from './not-checked.js';
import { archiveRulesOf, PROFILES, rulesOf } from './profiles.js';
import { Delivery } from './reading/delivery.js';
import { ROW_TAKERS, RowReader, type TakeRow } from './reading/handover.js';
import { RowsInOrder } from './reading/rows-in-order.js';
import { type FailOn, type Report, reportOf } from './report.js';
import { GTFS_FILES } from './rules/archive.js';
import type { SchemaChoice } from './schema-choice.js';
import { type OtherKind, SURVEYED, Survey } from './survey.js';
import { pieceChecker } from './xsd/piece-checker.js';
import type { Threads } from './xsd/threads.js';

/** The delivery's own names are added to the `vocabulary`. */
export interface ValidationOptions extends FindingOptions, CheckerOptions {
  schemas: SchemaChoice;
  threads: Threads;
  /** Without these, every file is checked on this thread. */
  resources?: Resources;
  baseline?: Baseline;
  failOn?: FailOn;
  withExcerpts?: boolean;
  progress?(text: string): void;
  signal?: AbortSignal;
}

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

/** The files to read. A profile that has no rule on what an archive holds reads those that end in upper-case .XML too. */
function membersToRead(bundle: Bundle, { profile }: ValidationOptions): Member[] {
  const takesAnyFile = !archiveRulesOf(profile).some(({ inArchive }) => inArchive);
  const members = xmlMembers(bundle).filter(
    ({ name }) => bundle.kind === 'file' || takesAnyFile || name.endsWith('.xml'),
  );
  if (members.length === 0 && takesAnyFile)
    throw badInput(`${bundle.path} holds no .xml file. Give a zip, a folder or an XML file of the delivery.`);
  return members;
}

class Validation {
  /** The files in the order of reading, which starts with the opening ones. */
  private readonly members: Member[];
  private readonly opening: FileBatch;
  private readonly spillFile: SpillFile;
  /** What the files have handed over. */
  private readonly handedOver: Delivery;
  private readonly findings: Findings;
  private readonly judge: Judge;
  private readonly survey = new Survey();
  /** The numbers of the files that libxml2 could not read. */
  private readonly rejected = new Set<number>();
  private readonly rows: RowsInOrder;

  constructor(
    private readonly bundle: Bundle,
    private readonly options: ValidationOptions,
  ) {
    refuseZipsInFolder(bundle);
    const profile = PROFILES[options.profile];
    const members = membersToRead(bundle, options);
    const isOpening = ({ name }: Member): boolean => profile.isWhole || isSharedName(name);
    const opening = members.filter(isOpening);
    this.members = [...opening, ...members.filter((member) => !isOpening(member))];
    this.opening = { number: 0, first: 0, end: opening.length, size: sizeOf(opening) };

    this.spillFile = new SpillFile(options.resources?.scratchIn);
    this.handedOver = new Delivery(profile, options.registers, options.codespace, this.spillFile);
    for (const [index, member] of this.members.entries()) this.handedOver.add(member, index + 1);
    this.findings = new Findings(rulesOf(options.profile), options);
    this.judge = new Judge(rulesOf(options.profile), (rule, spot, message) => this.findings.add(rule, spot, message));
    const takers = new Map<string, TakeRow>([
      ...ROW_TAKERS,
      ...this.judge.rowTakers,
      [FINDING, this.findings.takeRow],
      [SURVEYED, this.survey.takeRow],
      [DECLARED_VERSION, (row) => options.schemas.count(row.value())],
      [REJECTED, ({ file }) => this.rejected.add(file.number)],
    ]);
    const newReader = (): RowReader => new RowReader(this.handedOver, (kind) => takers.get(kind) as TakeRow);
    this.rows = new RowsInOrder(newReader, this.spillFile);
  }

  async run(): Promise<Report> {
    const { bundle, members, findings, options } = this;
    for (const rule of archiveRulesOf(options.profile))
      for (const message of rule.inArchive?.(bundle) ?? [])
        findings.add(rule, undefined, message, members.length === 0);
    try {
      const opening = await this.checkFiles();
      const delivery = opening.reading.isWhole ? opening : this.handedOver;
      for (const file of delivery.files) file.isUnreadable ||= this.rejected.has(file.number);
      this.judge.finishDelivery(delivery);
      if (options.withExcerpts) await addExcerpts(members, findings.quoted);
      return await this.report(delivery);
    } finally {
      this.spillFile.close();
    }
  }

  private readonly takeNote = (note: Note): void => {
    this.options.signal?.throwIfAborted();
    if ('progress' in note) this.options.progress?.(note.progress);
    else if (note.chunk) this.rows.add(note.writer, note.chunk);
    else this.rows.end(note.writer);
  };

  /** Gives what this thread knows of the opening files. */
  private async checkFiles(): Promise<Delivery> {
    const { bundle, members, opening, spillFile } = this;
    const { profile, vocabulary, registers, codespace, pieceSize, schemas, resources } = this.options;
    const options = { profile, vocabulary, registers, codespace, pieceSize };
    const batches = lineBatchesOf(members, opening);
    const threads = threadsFor(batches, opening, resources);
    const scratch = threads > 1 ? makeScratch(resources?.scratchIn) : undefined;
    const checkPiece = pieceChecker(this.options.threads, schemas.all, vocabulary);
    const around = { members, schemas, spillFile, tell: this.takeNote, checkPiece };
    const checker = new FileChecker(options, around);
    const order: WorkerOrder = {
      path: bundle.path,
      names: members.map(({ name }) => name),
      opening,
      options,
      schemas: { settings: schemas.settings, wishes: schemas.wishes },
      scratchIn: scratch?.folder,
    };
    const namesIn = ({ first, end }: FileBatch): string => listed(order.names.slice(first, end));
    try {
      // The workers find the outlines in the cache.
      for (const schema of schemas.all) await schema.outline();
      await runJob<FileBatch, void, Note>(
        {
          first: () => checker.checkOpening(opening),
          tasks: batches,
          sizeOf: ({ size }) => size,
          describe: (batch) => `checking ${namesIn(batch)} of ${bundle.path}`,
          perform: (batch) => checker.checkLines(batch),
          worker: { script: packagePath('dist/validation/worker.js'), data: order },
          report: this.takeNote,
          answer: checkPiece,
        },
        threads,
      );
      await checker.catchUp();
      return checker.opening;
    } finally {
      scratch?.remove();
    }
  }

  private async report(delivery: Delivery): Promise<Report> {
    const { bundle, members, findings, survey } = this;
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
}

/** Validates a delivery (a zip, a folder or one file) under a profile. Unlike Entur, it goes on after an error. */
export const validateDelivery = (path: string, options: ValidationOptions): Promise<Report> =>
  withBundle(path, (bundle) => new Validation(bundle, options).run());
