// The folder that gets the reports of many deliveries. They are drafted in a hidden folder and put in place at the end.
// So the last night's stay whole while they serve as the baseline, and if the command is killed.
import {
  accessSync,
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { digestText } from '../../base/digest.js';
import { badInput } from '../../base/failure.js';
import { makeScratch, type Scratch } from '../../base/files/scratch.js';
import { placeWhole, writeWhole } from '../../base/files/whole-file.js';
import { groupBy } from '../../base/grouping.js';
import { FILES } from '../../pipeline/workspace.js';
import { MADE_BY } from '../report/html.js';
import type { Named } from './names.js';
import { INDEX_FILES, readIndex } from './stored-index.js';

const BY_DELIVERY = 'by-delivery';
const REPORT_FILES = [FILES.reportJson, FILES.reportHtml, FILES.reportJunit, FILES.findings].map((file) =>
  basename(file),
);

/** What some file system refuses in a name or hides: certain characters, a dot at either end, and Windows' devices. */
const UNFIT = /[\p{Cc}<>:"\\|?*]|^[. ]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/giu;
const LONGEST_BYTES = 120;
const KEPT_CHARACTERS = 40;

const shortDigest = (text: string): string => digestText(text).slice(0, 8);

/** One part of a delivery's name as the name of a folder. One that has to be changed gets a digest, to stay unique. */
function fitted(part: string): string {
  const mended = part.replace(UNFIT, '_');
  const isFit =
    part !== '' && mended === part && Buffer.byteLength(part) <= LONGEST_BYTES && !REPORT_FILES.includes(part);
  return isFit ? part : `${[...mended].slice(0, KEPT_CHARACTERS).join('')}-${shortDigest(part)}`;
}

/** The folder of each delivery's reports. Names that macOS and Windows take for the same are told apart too. */
function foldersOf(deliveries: Named[]): Map<string, string> {
  const alike = groupBy(deliveries, ({ name }) => name.normalize().toLowerCase());
  const folders = new Map<string, string>();
  for (const group of alike.values()) {
    for (const { name } of group) {
      const folder = [BY_DELIVERY, ...name.split('/').map(fitted)].join('/');
      folders.set(name, group.length > 1 ? `${folder}-${shortDigest(name)}` : folder);
    }
  }
  return folders;
}

/** Many a folder has an index.html, and only one of our own may be replaced. */
function refuseOthersFiles(folder: string): void {
  if (statSync(folder, { throwIfNoEntry: false })?.isFile())
    throw badInput(`${folder} is a file. Give --report a folder.`);
  const page = join(folder, INDEX_FILES.html);
  if (existsSync(page) && !readFileSync(page, 'utf8').includes(MADE_BY))
    throw badInput(`${page} was not written by rutefly. Move it away, or give --report another folder.`);
  if (existsSync(join(folder, INDEX_FILES.json))) readIndex(folder);
}

/** A scratch folder is on another disk if the report's own has no locks. */
async function move(from: string, to: string): Promise<void> {
  try {
    renameSync(from, to);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
    await placeWhole(to, (partial) => copyFileSync(from, partial));
  }
}

export class ReportFolder {
  private readonly folders: Map<string, string>;
  private readonly scratch: Scratch;

  constructor(
    private readonly path: string,
    deliveries: Named[],
  ) {
    refuseOthersFiles(path);
    mkdirSync(path, { recursive: true });
    // This fails at once if nothing can be written, and not after a night's work.
    accessSync(path, constants.W_OK);
    this.folders = foldersOf(deliveries);
    this.scratch = makeScratch(path);
  }

  /** Where a delivery's reports will be, below the index; where to write them now; and how they link to the index. */
  placesOf({ name }: Named): { report: string; draft: string; index: string } {
    const report = this.folders.get(name) as string;
    const index = '../'.repeat(report.split('/').length) + INDEX_FILES.html;
    return { report, draft: join(this.scratch.folder, report), index };
  }

  /** Removes the reports that are not `wanted`, so that none shows an old verdict. Any other file stays. */
  private removeOld(report: string, wanted: Set<string>): void {
    const folder = join(this.path, report);
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (entry.isDirectory()) this.removeOld(`${report}/${entry.name}`, wanted);
      else if (!wanted.has(report) && REPORT_FILES.includes(entry.name)) rmSync(join(folder, entry.name));
    }
    if (readdirSync(folder).length === 0) rmdirSync(folder);
  }

  /** Replaces what the folder had with the drafted `reports`, and then with the files of the index. */
  async place(reports: string[], index: Record<string, string>): Promise<void> {
    mkdirSync(join(this.path, BY_DELIVERY), { recursive: true });
    this.removeOld(BY_DELIVERY, new Set(reports));
    for (const report of reports) {
      mkdirSync(join(this.path, report), { recursive: true });
      for (const file of REPORT_FILES)
        await move(join(this.scratch.folder, report, file), join(this.path, report, file));
    }
    for (const [name, content] of Object.entries(index)) await writeWhole(join(this.path, name), content);
  }

  close(): void {
    this.scratch.remove();
  }
}
