// The rules on the zip and on the start of each file in it. Entur checks these when it takes a delivery in.
// A `Bundle` is the delivery as it was given: a zip, a folder or one file.
import { isUtf8 } from 'node:buffer';
import { basename } from 'node:path';
import { decodeBuffer, getEncoding } from 'encoding-sniffer';
import type { Bundle } from '../../base/files/member.js';
import type { ZipMember } from '../../base/files/zip-reader.js';
import { NETEX_NAMESPACE } from '../../formats/netex/write/objects.js';
import type { RuleText } from './rule.js';

/** An XML file of the delivery, as far as it could be read. */
export interface Entry {
  /** Its first bytes. */
  bytes: Buffer;
  /** Whether its root is a PublicationDelivery. Unset if parsing never got that far. */
  isNetex?: boolean;
  /** `fullName` is `{namespace}name`. */
  root?: { tag: string; fullName: string };
}

/** A rule that looks at the archive or at a file's start, and not at NeTEx objects. */
export interface ArchiveRule extends RuleText {
  /** Gives a message for each fault. */
  inArchive?(bundle: Bundle): string[];
  /** Whether a file breaks the rule. A string also says that it does, and is the finding's message. */
  isBrokenBy?(entry: Entry): boolean | string;
}

export const GTFS_FILES = ['agency.txt', 'routes.txt', 'stops.txt', 'stop_times.txt', 'trips.txt'];
const UTF_8 = { defaultEncoding: 'utf-8' };

/** A message for each entry of a zip that passes a test. */
const entries = (bundle: Bundle, test: (member: ZipMember) => boolean, problem: string): string[] =>
  bundle.kind === 'zip' ? (bundle.members as ZipMember[]).filter(test).map(({ name }) => `${name} ${problem}.`) : [];
/** A message about the archive as a whole, if it is faulty. */
const archive = (bundle: Bundle, isFaulty: boolean, problem: string): string[] =>
  isFaulty ? [`${basename(bundle.path)} ${problem}.`] : [];

/** A file's first bytes, up to the end of a tag, so that no character is cut in two. */
const start = (bytes: Buffer): Buffer => bytes.subarray(0, bytes.subarray(0, 8192).lastIndexOf('>') + 1);

/** Whether anything but the XML declaration and comments stands before the root. */
const hasOddProlog = (bytes: Buffer): boolean =>
  /^\s*<(\?|!DOCTYPE)/i.test(decodeBuffer(start(bytes), UTF_8).replace(/^<\?xml\s.*?\?>|<!--.*?-->/gs, ''));

function wrongRoot({ tag, fullName }: NonNullable<Entry['root']>): string {
  const [, namespace] = /^\{(.*)\}PublicationDelivery$/s.exec(fullName) ?? [];
  if (namespace === undefined) return `The root is <${tag}>, and not NeTEx's <PublicationDelivery>.`;
  const found = namespace ? `the namespace "${namespace}"` : 'no namespace';
  return `The root has ${found}. Give it exactly xmlns="${NETEX_NAMESPACE}".`;
}

/** The schema also allows a frame or any other object as the root, but the rules read only deliveries. */
export const NOT_A_DELIVERY: ArchiveRule = {
  code: 'NOT_A_DELIVERY',
  severity: 'error',
  fault: "An XML file's root is not NeTEx's PublicationDelivery.",
  fix: 'Put its frames in the dataObjects of a PublicationDelivery, or remove it.',
  isBrokenBy: ({ isNetex, root }) => isNetex === false && root !== undefined && wrongRoot(root),
};

export const ARCHIVE: ArchiveRule[] = [
  {
    code: 'UNKNOWN_FILE_EXTENSION',
    severity: 'error',
    fault: "The archive's name does not end in .zip.",
    fix: 'Rename it.',
    inArchive: (bundle) =>
      archive(bundle, bundle.kind === 'zip' && !/\.zip$/i.test(bundle.path), 'does not end in .zip'),
  },
  {
    code: 'NOT_A_ZIP_FILE',
    severity: 'error',
    fault: 'The archive is not a zip that can be read as a stream.',
    fix: 'Zip the XML files, with every entry deflated.',
    inArchive: (bundle) => [
      ...archive(bundle, bundle.kind === 'file' && /\.zip$/i.test(bundle.path), 'is not a zip'),
      ...archive(bundle, bundle.kind === 'zip' && bundle.members.length === 0, 'is empty'),
      ...entries(bundle, ({ isUnstreamable }) => isUnstreamable, 'is not compressed, and has its size after its data'),
    ],
  },
  {
    code: 'INVALID_FILE_NAME',
    severity: 'warning',
    fault: "The archive's name has a tab, a line break or a character outside Latin-1.",
    fix: 'Rename it. Otherwise Entur changes the name.',
    inArchive: (bundle) =>
      archive(bundle, bundle.kind === 'zip' && /[^ -ÿ]/.test(basename(bundle.path)), 'will be renamed'),
  },
  {
    code: 'ZIP_CONTAINS_SUBDIRECTORIES',
    severity: 'error',
    fault: 'The zip has folders.',
    fix: 'Zip the files, not the folder that holds them.',
    inArchive: (bundle) => entries(bundle, ({ name }) => name.includes('/'), 'is or lies in a folder'),
  },
  {
    code: 'INVALID_ZIP_FILE_ENTRY_NAME_ENCODING',
    severity: 'error',
    fault: "An entry's name is not UTF-8.",
    fix: 'Use ASCII file names.',
    inArchive: (bundle) => entries(bundle, ({ hasUtf8Name }) => !hasUtf8Name, 'is not named in UTF-8'),
  },
  {
    code: 'GTFS',
    severity: 'error',
    fault: 'The zip has a GTFS file, so it is taken for GTFS.',
    fix: 'Deliver the NeTEx files alone.',
    inArchive: (bundle) => entries(bundle, ({ name }) => GTFS_FILES.includes(name), 'is a GTFS file'),
  },
  {
    code: 'INVALID_ZIP_FILE_ENTRY_CONTENT_ENCODING',
    severity: 'error',
    fault: 'The start of an XML file is not in the encoding that it declares.',
    fix: 'Save it as UTF-8.',
    isBrokenBy: ({ bytes }) =>
      !isUtf8(start(bytes)) && getEncoding(bytes.subarray(0, 1024), UTF_8).toUpperCase() === 'UTF-8',
  },
  {
    code: 'INVALID_ZIP_FILE_ENTRY_XML_CONTENT',
    severity: 'error',
    fault: 'An XML file cannot be parsed as far as its root element.',
    fix: 'Export it again, or remove it.',
    isBrokenBy: ({ bytes, isNetex }) => isNetex === undefined && !hasOddProlog(bytes),
  },
  {
    code: 'UNKNOWN_FILE_TYPE',
    severity: 'error',
    fault: 'There is no .xml file, or one that does not open with a NeTEx PublicationDelivery.',
    fix: 'Deliver only NeTEx, in files that end in lower-case .xml, with no DOCTYPE or processing instruction.',
    inArchive: (bundle) =>
      archive(
        bundle,
        bundle.kind !== 'file' && !bundle.members.some(({ name }) => name.endsWith('.xml')),
        'has no file that ends in .xml',
      ),
    isBrokenBy: ({ bytes, isNetex, root }) => (isNetex === false && root ? wrongRoot(root) : hasOddProlog(bytes)),
  },
];
