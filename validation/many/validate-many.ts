// The command `validate` with many deliveries. They are checked one after another, and only a summary of each is kept.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { asFailure, badInput, Failure } from '../../base/failure.js';
import { asStage } from '../../base/progress.js';
import type { XmlElement } from '../../base/xml/builder.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { deliveryIn } from '../../pipeline/workspace.js';
import type { Validator } from '../any-delivery.js';
import { Baseline } from '../findings/baseline.js';
import {
  type CheckChoices,
  checkDelivery,
  firstTimeNote,
  isSamePlace,
  profileFor,
  settingsNotes,
  withValidator,
  writeReports,
} from '../one-delivery.js';
import { deliverySuite, manyJunit, uncheckedSuite } from '../report/junit.js';
import type { Report } from '../report.js';
import { namesIn } from './glance.js';
import { indexPage } from './index-page.js';
import { type Named, named, predecessors } from './names.js';
import { ReportFolder } from './report-folder.js';
import {
  countsOfChanges,
  type DeliveryResult,
  failedResult,
  type ManyReport,
  manyReportOf,
  RuleTotals,
  resultOf,
} from './result.js';
import { standingOf } from './standing.js';
import { INDEX_FILES, indexFolderOf, readIndex, type StoredIndex } from './stored-index.js';

export interface ManyChoices extends CheckChoices {
  /** Each is a zip, a folder, one XML file or a workspace. */
  deliveries: readonly string[];
  /** Is told of each delivery when it has been checked, with its whole report if it has one. */
  onDelivery?(result: DeliveryResult, report?: Report): void;
}

/** A pattern such as `*` also names the folder of the last night's reports, which is no delivery. */
function deliveriesOf({ deliveries, report, baseline }: ManyChoices): Named[] {
  if (deliveries.some((path) => typeof path !== 'string' || path === ''))
    throw badInput('Each delivery must be a path, and none may be empty.');
  const isOfReports = (path: string): boolean =>
    (isSamePlace(path, report) || isSamePlace(path, baseline)) && indexFolderOf(path) !== undefined;
  const paths = deliveries.filter((path) => !isOfReports(path));
  if (paths.length === 0) throw badInput('Name at least one delivery.');
  return named(paths);
}

/** A nightly job names one folder for the report and the baseline, and has none to compare with on its first night. */
function baselineOf({ baseline, report }: ManyChoices): StoredIndex | undefined {
  if (!baseline) return undefined;
  const folder = indexFolderOf(baseline);
  if (folder !== undefined) return readIndex(folder);
  if (isSamePlace(baseline, report)) return undefined;
  const problem = existsSync(baseline) ? `${baseline} has no ${INDEX_FILES.json}` : `There is no ${baseline}`;
  throw badInput(
    `${problem}. With several deliveries, give --baseline the --report folder of an earlier check of several.`,
  );
}

class ManyValidations {
  private readonly checkedAt = new Date().toISOString();
  private readonly results: DeliveryResult[] = [];
  private readonly rules = new RuleTotals();
  private readonly suites: XmlElement[] = [];
  private readonly before: Map<Named, DeliveryResult>;
  /** Each delivery's path as the user gave it, for messages, by its absolute path. */
  private readonly typedPaths: Map<string, string>;
  /** The notes on the table of accepted findings that every delivery so far has had. */
  private tableNotes?: string[];

  constructor(
    private readonly invocation: Invocation,
    private readonly choices: ManyChoices,
    private readonly deliveries: Named[],
    private readonly earlier?: StoredIndex,
    private readonly folder?: ReportFolder,
  ) {
    this.typedPaths = new Map(choices.deliveries.map((path) => [resolve(path), path]));
    this.before = predecessors(deliveries, earlier?.deliveries ?? []);
  }

  async run(validator: Validator): Promise<ManyReport> {
    const { earlier, folder, results } = this;
    if (!this.choices.fullSchema) await this.glance(validator);
    for (const delivery of this.deliveries) {
      const { result, report, trouble } = await this.attempt(validator, delivery);
      if (earlier) result.baseline = standingOf(result, this.before.get(delivery), report, trouble);
      if (report) this.rules.add(report);
      if (folder) this.suites.push(report ? deliverySuite(report) : uncheckedSuite(delivery.name, result.error ?? ''));
      results.push(result);
      this.choices.onDelivery?.(result, report);
    }
    this.invocation.signal?.throwIfAborted();
    const index = this.index();
    await folder?.place(
      results.flatMap(({ report }) => report ?? []),
      {
        [INDEX_FILES.junit]: manyJunit(this.suites),
        [INDEX_FILES.html]: indexPage(index),
        [INDEX_FILES.json]: `${JSON.stringify(index, null, 2)}\n`,
      },
    );
    return index;
  }

  private async glance(validator: Validator): Promise<void> {
    for (const { name, path } of this.deliveries) {
      this.invocation.observer?.progress?.(`looking through ${name}`);
      validator.expect(await namesIn(deliveryIn(path)));
    }
  }

  /** Whatever goes wrong with one delivery is that delivery's result. Only the signal stops them all. */
  private async attempt(validator: Validator, delivery: Named): Promise<Outcome> {
    try {
      return await this.check(validator, delivery);
    } catch (error) {
      this.invocation.signal?.throwIfAborted();
      await validator.recover();
      return { result: failedResult(delivery, asFailure(error)) };
    }
  }

  private async check(validator: Validator, delivery: Named): Promise<Outcome> {
    const { invocation, choices } = this;
    const { name } = delivery;
    const path = this.typedPaths.get(delivery.path) ?? delivery.path;
    const position = `${this.results.length + 1} of ${this.deliveries.length}, ${name}`;
    invocation.observer?.progress?.(position);
    const profile = await profileFor(path, invocation, choices);
    const baseline = await this.baselineFor(delivery, profile);
    const places = this.folder?.placesOf(delivery);
    const found = await checkDelivery(validator, path, {
      ...choices,
      profile,
      report: places?.draft,
      baseline: baseline instanceof Failure ? undefined : baseline,
      progress: (text) => invocation.observer?.progress?.(`${position}: ${text}`),
    });
    // A row that accepts nothing here may be meant for another delivery, so only the index remarks on the table.
    const onTable = validator.accepted?.tableNotes ?? [];
    const isOnTable = new Set(onTable);
    this.tableNotes = (this.tableNotes ?? onTable).filter((note) => isOnTable.has(note));
    const report = {
      ...found.report,
      delivery: name,
      notes: found.report.notes.filter((note) => !isOnTable.has(note)),
    };
    if (places) await writeReports(places.draft, { ...found, report, index: places.index });
    const result = { ...resultOf(delivery, report), report: places?.report };
    return { result, report, trouble: baseline instanceof Failure ? baseline.message : undefined };
  }

  /** An earlier report that cannot be compared is no reason to leave a delivery unchecked. */
  private async baselineFor(delivery: Named, profile: string): Promise<Baseline | Failure | undefined> {
    const report = this.before.get(delivery)?.report;
    if (!this.earlier || !report) return undefined;
    return Baseline.read(join(this.earlier.folder, report), profile).catch(asFailure);
  }

  private index(): ManyReport {
    const { earlier, results, checkedAt } = this;
    const followed = new Set(this.before.values());
    const baseline = earlier && {
      checkedAt: earlier.checkedAt,
      counts: countsOfChanges(results),
      missing: earlier.deliveries.flatMap((before) => (followed.has(before) ? [] : before.name)).sort(),
    };
    const baselinePath = this.choices.baseline;
    const notes = [
      ...(baselinePath && !earlier ? [firstTimeNote(baselinePath)] : []),
      ...(this.tableNotes ?? []),
      ...settingsNotes(this.invocation),
    ];
    return manyReportOf(results, { checkedAt, notes, baseline, rules: this.rules.ranked });
  }
}

interface Outcome {
  result: DeliveryResult;
  report?: Report;
  /** Why its findings could not be compared with the baseline's. */
  trouble?: string;
}

export async function validateMany(invocation: Invocation, choices: ManyChoices): Promise<ManyReport> {
  const deliveries = deliveriesOf(choices);
  const earlier = baselineOf(choices);
  return withValidator(invocation, choices, async (validator) => {
    const folder = choices.report ? new ReportFolder(choices.report, deliveries) : undefined;
    const validations = new ManyValidations(invocation, choices, deliveries, earlier, folder);
    return asStage(invocation.observer, 'validate', () => validations.run(validator)).finally(() => folder?.close());
  });
}
