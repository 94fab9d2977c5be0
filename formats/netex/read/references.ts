// What the rule for references that find nothing must know of NeTEx, beyond the `references` in its schemas.
import type { ReferenceRules, ReferringColumn } from '../../references/rules.js';

const column = (from: string, name: string, table: string): ReferringColumn => ({
  from: `source.netex_${from}`,
  column: name,
  table: `source.netex_${table}`,
  key: 'id',
  isList: false,
  isOwner: false,
});

/** Two rows that name the same undefined object are tied all the same. Only the one that needs the object is counted. */
const isNamedIn = (table: string, expression: string): string => `id in (select ${expression} from source.${table})`;

export const REFERENCES: ReferenceRules = {
  schemas: ['schemas/netex.sql', 'schemas/timetable-source.sql'],
  // A declared reference gets a new id where two files share one. These two keep theirs.
  undeclared: [column('passing_times', 'pattern_stop_id', 'pattern_stops'), column('journeys', 'block_id', 'blocks')],
  repeats: ['source.netex_patterns.parent_id', 'source.netex_journeys.parent_id'],
  isKnown: {
    // A delivery need not describe the quays and stop places of a register.
    'source.places': `is_national(id) or ${isNamedIn('register_places', 'id')}`,
    'source.netex_journeys': isNamedIn('netex_dated_journeys', 'id'),
    'source.netex_day_assignments.day_type_id': isNamedIn('netex_journeys', 'unnest(day_type_ids)'),
    'source.netex_stop_assignments.stop_point_id': isNamedIn('netex_pattern_stops', 'stop_point_id'),
    'source.netex_pattern_stops.stop_point_id': isNamedIn('places', 'id'),
    'source.netex_durations.demand_type_id': isNamedIn('netex_journeys', 'demand_type_id'),
    'source.netex_durations.link_id': isNamedIn('netex_pattern_stops', 'timing_link_id'),
    'source.netex_durations.point_id': isNamedIn('netex_pattern_stops', 'unnest([id, stop_point_id])'),
  },
  changes: [
    'source.netex_day_assignments.day_type_id',
    'source.netex_dated_journeys.journey_id',
    'source.netex_stop_assignments.stop_point_id',
    'source.netex_stop_assignments.journey_id',
    'source.netex_stop_assignments.pattern_id',
    'source.netex_durations.demand_type_id',
    'source.netex_headways.journey_ids',
    'source.netex_flexible_properties.journey_id',
  ],
  unreadObjects: 'from source.netex_unread_objects',
  titleOf: (table, name) => `${table.replace('source.', '')}.${name}`,
  // Passing times are too many to store a file for each.
  placeIn: (table) => (table === 'source.netex_passing_times' ? 'null::varchar' : 'file'),
};
