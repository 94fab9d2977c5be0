import type { DayType, Journey, Line, Timetable } from './model.js';

const byId = <Row extends { id: string }>(rows: readonly Row[]): ((ids: (string | null)[]) => Row[]) => {
  const places = new Map(rows.map(({ id }, place) => [id, place]));
  return (ids) =>
    [...new Set(ids)]
      .flatMap((id) => places.get(id ?? '') ?? [])
      .sort((a, b) => a - b)
      .map((place) => rows[place] as Row);
};

/** Gives a function that cuts a timetable down to some journeys and all that they refer to, and nothing else. */
export function excerpter(
  timetable: Timetable,
  dayTypes: DayType[] = timetable.dayTypes,
): (journeys: [Line, Journey[]][]) => Timetable {
  const pick = {
    stops: byId(timetable.stops),
    destinations: byId(timetable.destinations),
    dayTypes: byId(dayTypes),
    operators: byId(timetable.operators),
    networks: byId(timetable.networks),
    authorities: byId(timetable.authorities),
  };
  return (chosen) => {
    const kept = chosen.map(([line, journeys]): [Line, Journey[]] => [
      { ...line, patterns: byId(line.patterns)(journeys.map(({ pattern_id }) => pattern_id)) },
      journeys,
    ]);
    const lines = kept.map(([line]) => line);
    const journeys = kept.flatMap(([, ofLine]) => ofLine);
    const calls = lines.flatMap(({ patterns }) => patterns.flatMap(({ stops }) => stops));
    const signs = pick.destinations(calls.map(({ destination_id }) => destination_id));
    const days = pick.dayTypes(journeys.flatMap(({ day_type_ids }) => day_type_ids));
    const ends = days.flatMap(({ dates }) => [dates[0], dates.at(-1)]).sort();
    const networks = pick.networks(lines.map(({ network_id }) => network_id));
    return {
      dataset: { ...timetable.dataset, first_date: ends[0] ?? '', last_date: ends.at(-1) ?? '' },
      authorities: pick.authorities(networks.map(({ authority_id }) => authority_id)),
      operators: pick.operators([...lines, ...journeys].map(({ operator_id }) => operator_id)),
      networks,
      stops: pick.stops(calls.map(({ stop_id }) => stop_id)),
      destinations: pick.destinations(signs.flatMap(({ id, via_ids }) => [id, ...via_ids])),
      dayTypes: days,
      lines,
      async *journeysByLine(): AsyncGenerator<[Line, Journey[]]> {
        yield* kept;
      },
    };
  };
}
