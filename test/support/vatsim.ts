/** A synthetic pilot, as VATSIM's documentation has one. `route` is such as "ENGM ENBO". */
export function pilot(callsign, connected, route, latitude, groundspeed) {
  const [departure, arrival] = route?.split(' ') ?? [];
  return {
    ...{
      cid: 7654321,
      name: 'Synthetic Member',
      callsign,
      latitude,
      longitude: 11,
      altitude: 100 * groundspeed,
      groundspeed,
      heading: 10,
    },
    logon_time: `2026-01-12T${connected}:00.1234567Z`,
    flight_plan: route
      ? { flight_rules: 'I', aircraft_short: 'B738', departure, arrival, route: 'DCT', remarks: 'OPR/Synthetic Member' }
      : null,
  };
}

/** The feed at a time on 12 January, or at one with its date. */
export const vatsimAt = (time, ...pilots) => ({
  [`${time.replace(':', '')}.json`]: JSON.stringify({
    general: { version: 3, update_timestamp: `${time.includes('T') ? '' : '2026-01-12T'}${time}:00.000000Z` },
    pilots,
    controllers: [{ cid: 7654321, name: 'Synthetic Member', callsign: 'ENGM_TWR' }],
  }),
});
