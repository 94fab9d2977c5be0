import { readTree } from '../../base/xml/tree.js';
import { unzip } from './files.js';
import { tablesOf } from './gtfs.js';

const MUST_BE_USED =
  /^(Authority|Operator|Branding|Network|RoutePoint|ScheduledStopPoint|DestinationDisplay|DayType|(Uic)?OperatingPeriod|Line|Route|(Service)?JourneyPattern|Quay)$/;

/** References that lead nowhere, and objects that no journey leads to. An assignment alone is no use of its day type or stop point. */
export async function looseEndsInNetex(zip) {
  const nodes = [];
  for (const xml of Object.values(await unzip(zip))) (await readTree('', [Buffer.from(xml)])).descendants(nodes);
  const references = nodes.filter(({ attributes, name }) => attributes.ref && name !== 'TypeOfFrameRef');
  const isUse = ({ name, parent }) =>
    !/^(DayTypeRef|ScheduledStopPointRef|ProjectedPointRef)$/.test(name) || !/Assignment|Projection/.test(parent.name);
  const [ids, used] = [
    new Set(nodes.map(({ attributes }) => attributes.id)),
    new Set(references.filter(isUse).map(({ attributes }) => attributes.ref)),
  ];
  const hasStops = nodes.some(({ name }) => name === 'Quay');
  return [
    ...references
      .map(({ attributes }) => attributes.ref)
      .filter((ref) => !ids.has(ref) && (hasStops || !ref.startsWith('NSR:'))),
    ...nodes
      .filter(({ name, attributes }) => MUST_BE_USED.test(name) && !used.has(attributes.id))
      .map(({ attributes }) => `unused ${attributes.id}`),
  ];
}

export async function looseEndsInGtfs(zip) {
  const { agency, routes, trips, stops, stop_times, calendar = [], calendar_dates = [] } = await tablesOf(zip);
  const values = (rows, column) => rows.map((row) => row[column]).filter(Boolean);
  const pairs = [
    [values(agency, 'agency_id'), values(routes, 'agency_id')],
    [values(routes, 'route_id'), values(trips, 'route_id')],
    [values(trips, 'trip_id'), values(stop_times, 'trip_id')],
    [values(stops, 'stop_id'), [...values(stop_times, 'stop_id'), ...values(stops, 'parent_station')]],
    [values([...calendar, ...calendar_dates], 'service_id'), values(trips, 'service_id')],
  ].map((pair) => pair.map((ids) => new Set(ids)));
  return pairs.flatMap(([defined, used]) => [...defined, ...used].filter((id) => defined.has(id) !== used.has(id)));
}
