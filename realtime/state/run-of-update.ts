// Decides which date's run of a trip an update is about. A trip that leaves at 24:17 on 6 December belongs to that date,
// but some feeds give it the calendar date, 7 December. Taken at its word, such an update would put the next night's
// run a day early. So the stated date stands only if nothing else in the update shows it to be a day off.
import { addDays, HOUR } from '../../base/dates.js';
import type { LogRow } from '../log-rows.js';
import type { Catalog } from '../plan/catalog.js';
import { asOfDayBefore, gapBetween, type Named, type Names } from './names.js';
import { scheduleIn, timeIn, type Update } from './trip-updates.js';

/** No vehicle is this early. */
const EARLY_AT_MOST = 12 * HOUR;

/** A train can be later than half a day. One that is later than this is believed only if its update states the delay. */
const LATE_AT_MOST = 20 * HOUR;

/** A run may be under way for this long before and after its planned times. */
const UNDER_WAY_WITHIN = 3 * HOUR;

/** An instant during the journey that an update is about. */
export const timeDuring = (update: Update): number => update.map(timeIn).find(Boolean) ?? update[0].observed_at;

const couldRunAt = ({ startsAt, endsAt }: Named, time: number): boolean =>
  startsAt - time < EARLY_AT_MOST && time - endsAt < LATE_AT_MOST;

/** A position or a delay is of a vehicle that is out now. A delay of 0 may be said of any run. */
const isOfVehicleOut = ({ kind, delay }: LogRow): boolean => kind === 'position' || Boolean(delay);

export interface Run {
  planned?: Named;
  /** The night before's run, if the update does not show which it means. It is meant if it has had that date before. */
  nightBefore?: Named;
}

/** The run that an update means if it gives no time, as a cancellation does not. `stated` is that of its date. */
function runWithoutTimes(update: Update, stated: Named | undefined, before: Named, catalog: Catalog): Run {
  const [{ service_date = '', start_time, observed_at }] = update;
  const runsIntoDate = catalog.dateAt(before.endsAt) === service_date;
  if (!runsIntoDate || observed_at - before.endsAt > EARLY_AT_MOST) return { planned: stated };
  const hasClockStart = before.startTime === asOfDayBefore(update[0])?.start_time && start_time !== stated?.startTime;
  const isNamedByStart = hasClockStart && observed_at - before.endsAt < UNDER_WAY_WITHIN;
  const isUnderWay = gapBetween(before, observed_at) < UNDER_WAY_WITHIN;
  const isOutNow = isUnderWay && update.some(isOfVehicleOut) && !(stated && couldRunAt(stated, observed_at));
  return isNamedByStart || isOutNow ? { planned: before } : { planned: stated, nightBefore: before };
}

/** `names` must have learnt the update's first row. */
export function runOf(update: Update, names: Names, catalog: Catalog): Run {
  const [row] = update;
  const { service_date, relationship } = row;
  const around = timeDuring(update);
  const stated = names.journeyOf(row, around);
  if (!service_date || relationship === 'added' || relationship === 'duplicated') return { planned: stated };
  const scheduled = update.map(scheduleIn).find(Boolean) ?? row.origin_at;
  if (stated && scheduled && couldRunAt(stated, scheduled)) return { planned: stated };

  const onDay = (days: number): Named | undefined =>
    names.journeyOf({ ...row, service_date: addDays(service_date, days) }, around);
  const afterMidnight = asOfDayBefore(row);
  const before = (afterMidnight && names.journeyOf(afterMidnight, around)) ?? onDay(-1);
  if (!scheduled) return before ? runWithoutTimes(update, stated, before, catalog) : { planned: stated };
  return { planned: [before, onDay(1)].find((run) => run && gapBetween(run, scheduled) < EARLY_AT_MOST) };
}
