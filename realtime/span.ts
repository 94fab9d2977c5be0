/** The dates from `first` to `last`, with both, as YYYY-MM-DD. */
export type Span = {
  first: string;
  last: string;
};

export const isInSpan = (date: string, { first, last }: Span): boolean => date >= first && date <= last;
