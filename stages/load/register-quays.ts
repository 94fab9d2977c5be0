// Gives an airport the quays that a stop register has for it, each for its own dates. A quay "claims" an airport if its
// imported ids name the airport's code.
import { addDays, localDate } from '../../base/dates.js';
import { badInput } from '../../base/failure.js';
import { FLIGHT_CODESPACE, FLIGHT_TIME_ZONE } from '../../formats/avinor/flights.js';
import type { Place } from '../../formats/netex/stop-register.js';
import {
  EARLIEST_DATE,
  firstDateOf,
  isValidOn,
  LATEST_DATE,
  lastDateOf,
  type Period,
  type Validity,
} from '../../formats/reference/airport-periods.js';
import type { Airport } from '../../formats/reference/tables.js';
import { typedDate } from '../../formats/reference/typed-dates.js';
import type { OnNote } from '../../formats/reference/unknown-columns.js';

export const RIVAL_QUAY = 'rival_quay';

interface Claim extends Validity {
  quay: Place;
}

/** The date in Norway of one of a quay's times. A time without an offset is Norway's already. */
function dateOf(time: string | undefined, quay: Place): string | undefined {
  if (time === undefined) return undefined;
  const date = typedDate(time.slice(0, 10));
  if (!date || Number.isNaN(Date.parse(time)))
    throw badInput(`The stop register gives ${quay.id} the time "${time}", which is not like 2026-01-31T00:00:00.`);
  const hasOffset = /T.*(Z|[+-]\d\d:\d\d)$/.test(time);
  return hasOffset && date > EARLIEST_DATE && date < LATEST_DATE ? localDate(Date.parse(time), FLIGHT_TIME_ZONE) : date;
}

function claimsOn(iata: string, quays: Place[]): Claim[] {
  const stated = quays
    .filter(({ importedIds }) => importedIds.includes(`${FLIGHT_CODESPACE}:Quay:${iata}`))
    .map((quay) => ({
      quay,
      valid_from: dateOf(quay.validity?.from, quay),
      valid_to: dateOf(quay.validity?.to, quay),
    }));
  return stated.map(({ quay, valid_from, valid_to }) => {
    const others = stated.filter((other) => other.quay !== quay);
    // The national register renews FromDate with each edit. So one that had passed when the register was exported does
    // not say when the quay opened, unless another quay had closed by then.
    const followsAnother = others.some((other) => valid_from && lastDateOf(other) <= valid_from);
    const opensOnThatDate = followsAnother || !quay.validity?.hasBegun;
    // The date on which one quay closes and another opens is the new quay's.
    const isTakenOver = valid_to && others.some((other) => other.valid_from === valid_to);
    return {
      quay,
      valid_from: opensOnThatDate ? valid_from : undefined,
      valid_to: isTakenOver ? addDays(valid_to, -1) : valid_to,
    };
  });
}

/** Cuts all time into spans, at each date on which one of the validities starts or ends. */
function spansOf(validities: Validity[]): Validity[] {
  const cuts = validities.flatMap((validity) => [firstDateOf(validity), addDays(lastDateOf(validity), 1)]);
  const starts = [...new Set([EARLIEST_DATE, ...cuts])].filter((date) => date <= LATEST_DATE).sort();
  return starts.map((start, index) => {
    const next = starts[index + 1];
    return { valid_from: index === 0 ? undefined : start, valid_to: next && addDays(next, -1) };
  });
}

const quaysIn = (periods: Period[]): Set<string> => new Set(periods.flatMap(({ quay }) => quay ?? []));

/**
 * Which of the quays that are valid on a date is meant. The table's row for that date decides between several. If the
 * table has a move, the register must agree with it, since a register that lacks the move would give the old quay.
 */
function chosenQuay(valid: Claim[], row: Period, airport: Airport): Place | undefined {
  const mustAgree = row.quay !== undefined && quaysIn(airport.periods).size > 1;
  if (valid.length === 1 && !mustAgree) return valid[0]?.quay;
  return valid.find(({ quay }) => quay.id === row.quay)?.quay;
}

interface Choice {
  span: Validity;
  /** The table's row for the span. */
  row: Period;
  quay?: Place;
}

/** A row without a quay may still show a move, by its position. The quay of the place that it left is not its own. */
function withoutQuayLeftBehind(choice: Choice, choices: Choice[]): Choice {
  const { row } = choices.find(({ quay }) => quay === choice.quay) ?? choice;
  const hasMoved = row.latitude !== choice.row.latitude || row.longitude !== choice.row.longitude;
  return hasMoved ? { ...choice, quay: undefined } : choice;
}

/** The table's name and position for a quay. If the airport has several, the register has those that the table lacks. */
function described(quay: Place, row: Period, airport: Airport, hasSeveralQuays: boolean): Period {
  const own = airport.periods.find((period) => period.quay === quay.id);
  const registered = hasSeveralQuays && !own ? quay : undefined;
  return {
    name: registered?.name ?? (own ?? row).name,
    latitude: registered?.latitude ?? (own ?? row).latitude,
    longitude: registered?.longitude ?? (own ?? row).longitude,
    quay: quay.id,
    stop_place: quay.stopPlaceId,
  };
}

/** A new quay may open while the old one has no end. The table then decides, but it may not know of the move. */
function noteUnusedOpenings(iata: string, claims: Claim[], periods: Period[], onNote?: OnNote): void {
  for (const { quay, valid_from } of claims) {
    const used = valid_from && periods.find((period) => isValidOn(period, valid_from))?.quay;
    if (!used || quaysIn(periods).has(quay.id)) continue;
    const message =
      `The stop register opens ${quay.id} for ${iata} on ${valid_from}, but does not close ${used}, which is still ` +
      'used. If the airport moves, give it a row for each quay in the airports table, with valid_to and valid_from.';
    onNote?.({ kind: RIVAL_QUAY, subject: iata, message });
  }
}

/**
 * The airport's periods, with the register's quays in place of the table's. A date must be valid in both. A period has
 * no quay if none claims the airport, or if it is not clear which is meant.
 */
export function periodsInRegister(airport: Airport, quays: Place[], onNote?: OnNote): Period[] {
  const claims = claimsOn(airport.iata, quays);
  const candidates = spansOf([...airport.periods, ...claims]).flatMap((span) => {
    const row = airport.periods.find((period) => isValidOn(period, firstDateOf(span)));
    const valid = claims.filter((claim) => isValidOn(claim, firstDateOf(span)));
    if (!row || (claims.length > 0 && valid.length === 0)) return [];
    return [{ span, row, quay: chosenQuay(valid, row, airport) }];
  });
  const choices = candidates.map((choice) => withoutQuayLeftBehind(choice, candidates));
  const hasSeveralQuays = new Set(choices.flatMap(({ quay }) => quay ?? [])).size > 1;
  const periods = choices.map(({ span, row, quay }) => {
    const place = quay ? described(quay, row, airport, hasSeveralQuays) : { ...row, quay: undefined };
    return { ...place, stop_place: quay?.stopPlaceId, ...span };
  });
  noteUnusedOpenings(airport.iata, claims, periods, onNote);
  return periods;
}
