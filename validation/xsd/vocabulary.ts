/** The element names and xsi:type values that some documents use, without prefixes. */
export type Vocabulary = ReadonlySet<string>;
