/** One setting as the user wrote it. */
export interface Entry {
  name: string;
  value: string | string[];
  /** Where it was written, for messages: a file and line, a variable or a flag. */
  place: string;
}
