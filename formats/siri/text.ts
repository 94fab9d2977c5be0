// Writes ids and names, which come from a timetable or a source, in the forms that SIRI's schema allows.
import { NAME_CHAR } from 'xmlchars/xml/1.0/ed4.js';
import { type Child, field } from '../../base/xml/builder.js';

type Given = string | null | undefined;

const NOT_IN_A_REFERENCE = new RegExp(`[^${NAME_CHAR}]`, 'gu');

/** An id may have characters that SIRI's may not. Each is spelt by its number: `Bus 7` is `Bus_x20_7`. */
export const asReference = (id: Given): string | undefined =>
  id?.replace(NOT_IN_A_REFERENCE, (character) => `_x${character.codePointAt(0)?.toString(16)}_`);

export const reference = (name: string, id: Given): Child => field(name, asReference(id));

/** XML cannot carry a control character, and one name's must not stop the whole stream. */
export const text = (name: string, words: Given): Child =>
  field(name, words?.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ').trim());

/** For an element of the type NaturalLanguagePlaceNameStructure, which forbids commas and some other signs. */
export const placeName = (name: string, words: Given): Child =>
  text(name, words?.replace(/[\s,[\]{}?$%^=@#;:]+/g, ' '));
