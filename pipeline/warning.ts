/** Something that the engineer would want to know, though the run goes on. */
export interface Warning {
  kind: string;
  subject: string;
  message: string;
}
