// Checks files on one thread. Each file is streamed past the profile's rules and the XSD check at the same time.
// The opening files are read first, by every thread. They are the shared files, whose names start with an underscore, or
// all the files if the delivery is read as a whole. Each other file is a line file, and sees only itself and those.
// All that is found goes to the main thread as rows (reading/handover.ts). The files are checked in batches, and each
// batch has one writer for the rules' rows and one for the XSD check's, which come later.
import type { Member } from '../base/files/member.js';
import type { SpillFile } from '../base/files/spill-file.js';
import { MalformedXml } from '../base/xml/parse.js';
import type { ProfileName } from '../settings/definitions.js';
import { handOverFinding } from './findings/findings.js';
import { Judge } from './judge.js';
import { archiveRulesOf, PROFILES, rulesOf } from './profiles.js';
import { Delivery, type DeliveryFile, type Registers, type Spot } from './reading/delivery.js';
import { FileReader, type Follower, View } from './reading/file-reader.js';
import { handover, rowsOfKind } from './reading/handover.js';
import { type Chunk, RowWriter } from './reading/row-writer.js';
import { ROOT } from './reading/steps.js';
import { SCHEMA_ERROR, SCHEMA_WARNING, withAdvice } from './rules/schema.js';
import type { SchemaChoice } from './schema-choice.js';
import { usualVocabulary } from './schemas.js';
import { handOverSurvey, SURVEY_WATCHES } from './survey.js';
import type { FileCheck, RaiseSchemaError } from './xsd/file-check.js';
import type { CheckPiece } from './xsd/piece-checker.js';
import { SchemaCheck } from './xsd/schema-check.js';

/** What every thread is told of a validation. It is plain data. */
export interface CheckerOptions {
  profile: ProfileName;
  /** The names that the schemas are cut down to. */
  vocabulary: Set<string>;
  registers: Registers;
  /** Read from the delivery if left out. */
  codespace?: string;
  /** The XSD check cuts a large file into pieces of about this many characters. */
  pieceSize?: number;
}

/** Some files that follow each other in the order of reading, from the index `first` up to `end`. */
export interface FileBatch {
  /** The opening files are batch 0. */
  number: number;
  first: number;
  end: number;
  size: number;
}

/** What a thread tells the main thread. A writer's last note has no chunk. */
export type Note = { writer: number; chunk?: Chunk } | { progress: string };

/** What a checker needs of its thread. */
export interface Surroundings {
  /** All the files, in the order of reading. */
  members: Member[];
  schemas: SchemaChoice;
  spillFile: SpillFile;
  /** It throws if the validation is to stop. */
  tell(note: Note): void;
  checkPiece: CheckPiece;
}

/** Progress within a file is reported after about this many characters. That is also when an abort is noticed. */
const PROGRESS_CHARACTERS = 2 ** 22;

/** A gzipped file has more characters than its size. */
const progressIn = ({ name, size }: Member, read: number): string =>
  read < size ? `${name}, ${Math.floor((100 * read) / size)}%` : name;

const handOverFile = handover('file', (row) => {
  row.file.root = row.spot();
  row.file.isUnreadable = row.value();
});

/** The kind of row that has the `version` of a file's root, by which its schemas were chosen. */
export const DECLARED_VERSION = 'declared version';
const handOverVersion = rowsOfKind(DECLARED_VERSION);

/** The kind of row that says that libxml2 could not read a file. */
export const REJECTED = 'rejected';

export class FileChecker {
  private readonly judge: Judge;
  private readonly schemaCheck: SchemaCheck;
  private readonly views: { shared: View; line: View };
  /** The names that this thread has met since it last handed them over. */
  private readonly names: string[] = [];
  /** The rules' writer of the batch at hand. */
  private rows = new RowWriter(() => {});
  /** What is known of the opening files. */
  readonly opening: Delivery;

  constructor(
    private readonly options: CheckerOptions,
    private readonly around: Surroundings,
  ) {
    const profile = PROFILES[options.profile];
    this.opening = new Delivery(profile, options.registers, options.codespace, around.spillFile);
    this.judge = new Judge(rulesOf(options.profile), (rule, spot, message) =>
      handOverFinding(this.rows, rule, spot as Spot, message),
    );
    this.schemaCheck = new SchemaCheck(around.checkPiece, new Set(options.vocabulary), options.pieceSize);
    const counter = { steps: 0 };
    const viewOf = (isShared: boolean): View =>
      new View([...this.judge.watchesOf(isShared, profile), ...SURVEY_WATCHES], profile.disregards, counter, (name) => {
        this.schemaCheck.meet(name);
        this.names.push(name);
      });
    this.views = { shared: viewOf(true), line: viewOf(false) };
  }

  private writer(writer: number): RowWriter {
    return new RowWriter((chunk) => this.around.tell({ writer, chunk }));
  }

  /** Gives `work` the writer for the XSD check's rows. */
  private async inBatch({ number }: FileBatch, work: (schemaRows: RowWriter) => Promise<void>): Promise<void> {
    const { tell } = this.around;
    this.rows = this.writer(2 * number);
    const schemaRows = this.writer(2 * number + 1);
    await work(schemaRows);
    this.rows.flush();
    tell({ writer: 2 * number });
    this.schemaCheck.afterwards(() => {
      schemaRows.flush();
      tell({ writer: 2 * number + 1 });
    });
  }

  private async prepare(): Promise<void> {
    for (const schema of this.around.schemas.all) await this.schemaCheck.prepare(schema);
  }

  /** The main thread does this first. An opening file may refer into a later one, so all are read before any is judged. */
  async checkOpening(batch: FileBatch): Promise<void> {
    const { opening } = this;
    await this.prepare();
    await this.inBatch(batch, async (schemaRows) => {
      opening.rows = this.rows;
      for (let index = batch.first; index < batch.end; index++) await this.read(opening, index, schemaRows);
      for (const file of opening.files) this.finish(file);
    });
  }

  /** A worker does this first. It reads the opening files only to know what they have. */
  async learnOpening(batch: FileBatch): Promise<void> {
    await this.prepare();
    for (let index = batch.first; index < batch.end; index++) await this.read(this.opening, index);
    for (const file of this.opening.files) file.memories = [];
  }

  /** The batch's last rows are written only once `keepUp` has taken libxml2's answers. */
  checkLines(batch: FileBatch): Promise<void> {
    return this.inBatch(batch, async (schemaRows) => {
      for (let index = batch.first; index < batch.end; index++)
        this.finish(await this.read(this.opening.forLineFile(this.rows), index, schemaRows));
    });
  }

  /** Waits for libxml2's answers on all the files so far. */
  catchUp(): Promise<void> {
    return this.schemaCheck.keepUp(0);
  }

  private finish(file: DeliveryFile): void {
    handOverFile(file).spot(file.root).value(file.isUnreadable);
    handOverSurvey(file, this.names.splice(0));
    this.judge.finishFile(file);
  }

  private startChecks(file: DeliveryFile, version: string | undefined, schemaRows: RowWriter): FileCheck[] {
    handOverVersion(file).value(version);
    const raise: RaiseSchemaError = (spot, message, isWarning) =>
      handOverFinding(
        schemaRows,
        isWarning ? SCHEMA_WARNING : SCHEMA_ERROR,
        spot,
        withAdvice(message),
        file.isRejected,
      );
    return this.around.schemas.choose(version).map((schema) => this.schemaCheck.start(file, schema, raise));
  }

  /** Passes a file's text and elements on to the XSD checks. The root element decides which schemas those use. */
  private followerOf(file: DeliveryFile, checks: FileCheck[], schemaRows?: RowWriter): Follower {
    const { schemaCheck } = this;
    const { tell } = this.around;
    // A profile without archive rules lets the schema alone decide what a file's root may be.
    const takesAnyRoot = archiveRulesOf(this.options.profile).length === 0;
    // The text that is read before the schemas are known. They are given it when the root opens.
    let beforeRoot: string | undefined = '';
    let read = 0;
    return {
      async read(text: string): Promise<void> {
        const isTimeToReport = read % PROGRESS_CHARACTERS <= text.length && read > text.length;
        if (isTimeToReport) tell({ progress: progressIn(file.member, read) });
        read += text.length;
        if (beforeRoot !== undefined) beforeRoot += text;
        for (const check of checks) check.read(text);
        await schemaCheck.keepUp();
      },
      open: (node, step, depth, followsText): void => {
        if (depth === 0) {
          file.isUnreadable = step.path !== ROOT && !takesAnyRoot;
          if (schemaRows && !file.isUnreadable)
            checks.push(...this.startChecks(file, node.attributes.version, schemaRows));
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

  /** Without `schemaRows`, the file is not held to the schema. */
  private async read(delivery: Delivery, index: number, schemaRows?: RowWriter): Promise<DeliveryFile> {
    const { members, tell } = this.around;
    const member = members[index] as Member;
    tell({ progress: member.name });
    const file = delivery.add(member, index + 1);
    const checks: FileCheck[] = [];
    const view = file.isShared ? this.views.shared : this.views.line;
    const reader = new FileReader(file, view, this.followerOf(file, checks, schemaRows));
    try {
      await reader.readAll();
    } catch (error) {
      if (!(error instanceof MalformedXml)) throw error;
      file.isUnreadable = true;
      const message = error.problem.replace(/^./, (first) => first.toUpperCase());
      handOverFinding(this.rows, SCHEMA_ERROR, { file, ...error.at, objectId: 0 }, message);
    }
    for (const rule of archiveRulesOf(this.options.profile)) {
      const fault = rule.isBrokenBy?.({ bytes: reader.start, isNetex: reader.isNetex, root: reader.root });
      if (fault) handOverFinding(this.rows, rule, file.root, fault === true ? undefined : fault);
    }
    for (const check of checks) this.schemaCheck.end(check);
    this.schemaCheck.afterwards(() => file.isRejected && schemaRows?.start(REJECTED, file));
    await this.schemaCheck.keepUp();
    return file;
  }
}
