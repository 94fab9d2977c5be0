// The names of the files in EPIP, the European profile of NeTEx, such as NX-PI-01_NO_AVI_LINE_WF-BOO-TOS_20241118.xml.
// The parts are the country, the provider, the kind of offer, its topic, and the date on which it was made.
import { countryOfZone } from '../../../base/countries.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { lineName } from '../write/file-names.js';

/** ISO 3166 leaves this code to its users, who commonly give it to an unknown country. */
const UNKNOWN_COUNTRY = 'ZZ';

/** The country that has most of the stops. The timetable's own zone would not do, since many borrow a neighbour's. */
async function countryOf({ database }: Timetable): Promise<string> {
  const { default: zoneAt } = await import('@photostructure/tz-lookup');
  const totals = new Map<string, number>();
  for (const { latitude, longitude, stops } of await database.rowsOf('formats/netex/epip/listings/areas.sql')) {
    const country = countryOfZone(zoneAt(latitude, longitude));
    if (country) totals.set(country, (totals.get(country) ?? 0) + stops);
  }
  const [commonest] = [...totals].sort(([, total], [, otherTotal]) => otherTotal - total);
  return commonest?.[0] ?? UNKNOWN_COUNTRY;
}

/** Gives the function that names a line's file. */
export async function fileNamer(timetable: Timetable): Promise<(lineId: string) => string> {
  const { codespace, published_at } = timetable.dataset;
  const country = await countryOf(timetable);
  const date = published_at.slice(0, 10).replaceAll('-', '');
  const topics = new Set<string>();
  return (lineId) => {
    // Underscores divide the name's parts, so the topic has none. Lines that then have the same topic are numbered.
    const wanted = lineName(codespace, lineId).replace(/[_.]/g, '-');
    let topic = wanted;
    for (let number = 2; topics.has(topic); number++) topic = `${wanted}-${number}`;
    topics.add(topic);
    return `NX-PI-01_${country}_${codespace}_LINE_${topic}_${date}.xml`;
  };
}
