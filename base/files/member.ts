/** One file of an input, whether that is a folder, a zip or a single file. */
export interface Member {
  /** Its path inside the bundle, with forward slashes. */
  name: string;
  /** How to name it to the user. */
  place: string;
  /** Its size as far as it is known before reading. */
  size: number;
  bytes(): AsyncIterable<Buffer>;
}

/** A folder, a zip or a single file, plain or gzipped, seen as a list of files. */
export interface Bundle {
  path: string;
  kind: 'folder' | 'zip' | 'file';
  members: Member[];
  close(): void;
}

export const sizeOf = (members: readonly Pick<Member, 'size'>[]): number =>
  members.reduce((total, { size }) => total + size, 0);
