import { badInput } from '../base/failure.js';
import { listed, nearMatches } from '../base/wording.js';
import { excerpter } from './excerpt.js';
import { localPart } from './ids.js';
import type { Journey, Line, Timetable } from './model.js';

/** A journey is kept if it passes every test that is given, each by any of its values. */
export interface Filter {
  lines?: string[];
  operators?: string[];
  stops?: string[];
  from?: string;
  to?: string;
}

/** Tells whether an id is among the things named. Each name must fit something. */
function matcher<Row extends { id: string }>(
  what: string,
  names: string[] | undefined,
  rows: Row[],
  aliases: (row: Row) => (string | null)[],
): (id: string) => boolean {
  if (!names?.length) return () => true;
  const namesOf = (row: Row): string[] => [localPart(row.id), row.id, ...aliases(row)].filter((name) => name !== null);
  const named = (name: string): Row[] =>
    rows.filter((row) => namesOf(row).some((other) => other.toLowerCase() === name.trim().toLowerCase()));
  const ids = names
    .flatMap((name) => (named(name).length > 0 ? name : name.split(',')))
    .flatMap((name) => {
      const found = named(name);
      if (found.length > 0) return found.map(({ id }) => id);
      const near = nearMatches(name, [...new Set(rows.flatMap(namesOf))]).slice(0, 4);
      throw badInput(
        `The timetable has no ${what} "${name}". ${
          near.length > 0
            ? `Did you mean ${listed(near)}?`
            : `It has ${listed(
                rows.map(({ id }) => localPart(id)),
                4,
              )}.`
        }`,
      );
    });
  const wanted = new Set(ids);
  return (id) => wanted.has(id);
}

/** The chosen journeys, whole, with everything that they refer to. */
export async function filtered(
  timetable: Timetable,
  { lines, operators, stops, from = '', to = '9999' }: Filter,
): Promise<Timetable> {
  const isLine = matcher('line', lines, timetable.lines, ({ public_code, name }) => [public_code, name]);
  const isOperator = matcher('operator', operators, timetable.operators, ({ name }) => [name]);
  const isStop = matcher('stop', stops, timetable.stops, (stop) => [
    stop.code,
    stop.name,
    stop.quay_id,
    stop.stop_place_id,
    stop.stop_place_id && localPart(stop.stop_place_id),
  ]);
  const dayTypes = timetable.dayTypes
    .map(({ id, dates }) => ({ id, dates: dates.filter((date) => from <= date && date <= to) }))
    .filter(({ dates }) => dates.length > 0);
  const runs = new Set(dayTypes.map(({ id }) => id));

  const chosen: [Line, Journey[]][] = [];
  for await (const [line, journeys] of timetable.journeysByLine()) {
    const calling = new Set(
      line.patterns.filter((pattern) => pattern.stops.some(({ stop_id }) => isStop(stop_id))).map(({ id }) => id),
    );
    const kept = journeys
      .filter(
        ({ pattern_id, operator_id }) =>
          isLine(line.id) && calling.has(pattern_id) && isOperator(operator_id ?? line.operator_id),
      )
      .map((journey) => ({ ...journey, day_type_ids: journey.day_type_ids.filter((id) => runs.has(id)) }))
      .filter(({ day_type_ids }) => day_type_ids.length > 0);
    if (kept.length > 0) chosen.push([line, kept]);
  }
  if (chosen.length === 0)
    throw badInput(
      `No journey passes all the filters. The timetable runs from ${timetable.dataset.first_date} to ${timetable.dataset.last_date}.`,
    );
  return excerpter(timetable, dayTypes)(chosen);
}
