/**
 * The element names and xsi:type values that some documents use, without prefixes. The XSD check cuts the schema down
 * to these, so that it compiles quickly.
 */
export type Vocabulary = ReadonlySet<string>;
