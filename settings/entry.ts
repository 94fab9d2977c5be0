/** One setting as the user wrote it. */
export interface Entry {
  name: string;
  value: string | string[];
  place: string;
}
