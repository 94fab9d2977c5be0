import { expect, test } from 'vitest';
import { readRealTime } from '../../../formats/live/read.js';

const visit = (monitored) => `
  <Siri><ServiceDelivery><ResponseTimestamp>2026-01-12T07:00:00Z</ResponseTimestamp>
    <StopMonitoringDelivery><MonitoredStopVisit>
      <RecordedAtTime>2026-01-12T07:00:00Z</RecordedAtTime>
      <MonitoringRef>A</MonitoringRef>
      <MonitoredVehicleJourney>
        <FramedVehicleJourneyRef>
          <DataFrameRef>2026-01-12</DataFrameRef><DatedVehicleJourneyRef>out</DatedVehicleJourneyRef>
        </FramedVehicleJourneyRef>
        <Monitored>${monitored}</Monitored>
        <Delay>PT90S</Delay>
        <MonitoredCall><StopPointRef>A</StopPointRef></MonitoredCall>
      </MonitoredVehicleJourney>
    </MonitoredStopVisit></StopMonitoringDelivery>
  </ServiceDelivery></Siri>`;

test.each([
  ['true', [90, 90]],
  ['1', [90, 90]],
  ['false', []],
  ['0', []],
])('a journey whose Monitored is %s gives the delays %j', async (monitored, delays) => {
  const { observations } = await readRealTime(Buffer.from(visit(monitored)));
  expect(observations.flatMap(({ delay }) => delay ?? [])).toEqual(delays);
});
