// Reads weekdays that are written as seven marks, one for each day from Monday to Sunday, as in 1.3.5.. or 1111100.

/** What a mask may have in the place of a day without a flight. */
const NO_FLIGHT = '.-_0*·x';

/** What each kind of mask has in the place of a day with a flight, from Monday. */
const FULL_MASKS = ['1234567', '1111111', 'mtwtfss', 'mtotfls'];

const WEEK = [0, 1, 2, 3, 4, 5, 6];

/**
 * A spreadsheet takes 1111100 for a number, and may save it as 1,111,100 or 1111100.00. A leading ' marks text there.
 */
export function withoutNumberFormat(text: string): string {
  // 1.2345E+04 has all its digits. 1.1111E+06 does not: it may have been rounded from 1111100 or from 1111111.
  const [, mantissa = '', exponent] = /^(\d[.,]\d+)e\+(\d+)$/i.exec(text) ?? [];
  if (exponent && mantissa.length - 2 >= Number(exponent)) return String(Number(text.replace(',', '.')));
  const whole = text.replace(/^'/, '').replace(/^([\d ,.]*[1-9]\d*(?:[ ,.]\d{3})*)[.,]00?$/, '$1');
  return /^\d{1,3}([ ,.]\d{3})+$/.test(whole) ? whole.replace(/\D/g, '') : whole;
}

/** 1111100, also with a space or comma between the marks. */
export const isBinaryMask = (text: string): boolean => /^[01]([ ,]?[01]){6}$/.test(withoutNumberFormat(text));

function sevenMarks(text: string): string {
  if (isBinaryMask(text)) return text.replace(/\D/g, '');
  if (/^([yn]{7}|[jn]{7})$/.test(text)) return text.replace(/[yj]/g, '1').replaceAll('n', '0');
  // A spreadsheet drops the leading zero of 0204000. Each digit still says which day it is, which 0 and 1 alone do not.
  if (/^[2-7][0-7]*$/.test(text)) return text.padStart(7, '0');
  return text;
}

/** The days of a mask, with 0 for Monday, or undefined if the text is no mask. The text is in lower case. */
export function daysOfMask(text: string): number[] | undefined {
  const marks = sevenMarks(text);
  if (marks.length !== 7) return undefined;
  const days = WEEK.filter((day) => !NO_FLIGHT.includes(marks.charAt(day)));
  const fits = FULL_MASKS.some((full) => days.every((day) => marks[day] === full[day]));
  return fits && days.length > 0 ? days : undefined;
}

/** Whether a text such as 1.3..6 would be a mask, if it were filled up to seven places. */
export const isShortenedMask = (text: string): boolean => daysOfMask(text.padEnd(7, '.')) !== undefined;
