// The modes and submodes that GTFS has a route type for, so that they read back as they were written.
// An export uses these lists to count the modes and submodes that it loses.
import { ROUTE_TYPES, routeTypeOf } from './route-types.js';

export const modes = ROUTE_TYPES.map(([, , mode]) => mode);

export const submodes = ROUTE_TYPES.flatMap(([type, , mode, submode]) =>
  submode !== undefined && routeTypeOf(mode, submode) === type ? submode : [],
);
