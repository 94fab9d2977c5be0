/** The last part of a NeTEx id, such as `12` of `RUT:Line:12`. It is the twin of `local_part` in views.sql. */
export const localPart = (id: string): string => id.slice(id.lastIndexOf(':') + 1);
