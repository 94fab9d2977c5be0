import { describe, expect, test } from 'vitest';
import { METRES_PER_DEGREE, narrowingAt } from '../../../base/geography.js';
import { Course } from '../../../realtime/inference/course.js';
import { Path } from '../../../realtime/inference/path.js';
import { Trail } from '../../../realtime/inference/trail.js';

// Places are metres east and north of the first stop, and times are seconds after the planned start.
const START = Date.parse('2026-01-12T07:00Z');
const pointAt = ([east, north]) => [60 + north / METRES_PER_DEGREE, 10 + east / METRES_PER_DEGREE / narrowingAt(60)];

const line = (...easts) => easts.map((east) => [east, 0]);
const STRAIGHT = line(0, 1000, 2000, 3000, 4000, 5000, 6000);
const OUT_AND_BACK = line(0, 1000, 2000, 3000, 2000, 1000, 0);
const RING = [...line(0, 1000, 2000), [2000, 1000], [1000, 1000], [0, 1000], [0, 0]];

/** Each stop is 1 km from the last. A bus takes 110 seconds for that, and stands for 20. */
const DRIVES = 110;
const HOP = 130;

/** Where a bus is at some times, which leaves the first of its stops at `leaves`. */
const driving = (stops, leaves) =>
  stops.flatMap((stop, index) => [
    [leaves + index * HOP - (HOP - DRIVES), stop],
    [leaves + index * HOP, stop],
  ]);

/** A position each minute, from a minute before the first of the `moments` to a minute after the last. */
function sampled(moments, phase = 17) {
  const positions = [];
  for (let time = moments[0][0] - 60 + phase; time < moments.at(-1)[0] + 60; time += 60) {
    const [before, from] = moments.findLast(([at]) => at <= time) ?? moments[0];
    const [after, to] = moments.find(([at]) => at > time) ?? moments.at(-1);
    const share = after > before ? (time - before) / (after - before) : 0;
    const noise = [8 * Math.sin(time), 8 * Math.cos(3 * time)];
    positions.push({ time, place: from.map((metres, axis) => metres + share * (to[axis] - metres) + noise[axis]) });
  }
  return positions;
}

const run = (stops, leaves, phase) => sampled(driving(stops, leaves), phase);
const between = (positions, first, last) => positions.filter(({ time }) => time >= first && time <= last);

describe.each([
  ['with a shape', true],
  ['from stop to stop', false],
])('%s', (_, isDrawn) => {
  function trailOf(stops, vehicles) {
    const calls = stops.map((stop, index) => ({
      point: pointAt(stop),
      points: isDrawn && stops[index + 1] ? [pointAt(stop), pointAt(stops[index + 1])] : null,
    }));
    const times = stops.map((_, index) => [START + 1000 * index * HOP, START + 1000 * index * HOP]);
    const trail = new Trail({ id: 'trip', date: '2026-01-12' }, new Course(new Path(calls), times));
    for (const [vehicle, positions] of Object.entries(vehicles))
      for (const { time, place, ...rest } of positions)
        trail.add(vehicle, { at: START + 1000 * time, point: pointAt(place), hasOwnTime: true, ...rest });
    return trail;
  }

  const found = (stops, vehicles) => trailOf(stops, vehicles).find();

  /** Each time must be that of a bus which left at `leaves`. Gives the events without one, such as "2a" and "2d". */
  function lacking(stops, vehicles, leaves, within = 25) {
    const { passings } = found(stops, vehicles);
    for (const { position, kind, passedAt, uncertainty } of passings) {
      const truth = leaves + (position - 1) * HOP - (kind === 'arrival' ? HOP - DRIVES : 0);
      const error = Math.abs((passedAt - START) / 1000 - truth);
      expect(error, `${position} ${kind}`).toBeLessThanOrEqual(Math.min(within, uncertainty));
    }
    const timed = passings.map(({ position, kind }) => `${position}${kind[0]}`);
    const all = stops.flatMap((_, index) => [`${index + 1}a`, `${index + 1}d`]).slice(1, -1);
    return all.filter((event) => !timed.includes(event)).join(' ');
  }

  /** Nothing says that a bus did not cut the corners of the ring. Gives its other events that lack a time. */
  const lackingOnRing = (vehicles, leaves) =>
    lacking(RING, vehicles, leaves)
      .split(' ')
      .filter((event) => !/^[346]/.test(event))
      .join(' ');

  test('a straight line and the sides of a loop get every time, whenever in the minute the positions are taken', () => {
    for (let phase = 1; phase < 60; phase += 7) {
      expect(lacking(STRAIGHT, { bus: run(STRAIGHT, 200, phase) }, 200)).toBe('');
      expect(lackingOnRing({ bus: run(RING, 200, phase) }, 200)).toBe('');
    }
  });

  test('a street that is passed twice gets every time, but its far end only if two positions are near it', () => {
    for (let phase = 1; phase < 60; phase += 7) {
      const bus = run(OUT_AND_BACK, 200, phase);
      expect(lacking(OUT_AND_BACK, { bus }, 200), `${phase}`).toBe('4a 4d');
      const atEnd = [572, 588].map((time) => ({ time, place: [3000, time - 580] }));
      expect(lacking(OUT_AND_BACK, { bus: [...bus, ...atEnd] }, 200), `${phase}`).toBe('');
    }
  });

  test('a long wait at the terminus of a loop is not its end, and is no departure', () => {
    const waiting = sampled([[-1200, [0, 0]], ...driving(RING, 300)]);
    expect(lackingOnRing({ bus: waiting }, 300)).toBe('');
    expect(found(RING, { bus: between(waiting, -1200, 280) })).toMatchObject({ outcome: 'not_followed', passings: [] });
  });

  test('the end of the lap before, under this lap’s name, gives no times', () => {
    const laps = between(sampled([...driving(RING, -1000), ...driving(RING, 60)]), -700, 2000);
    expect(lackingOnRing({ bus: laps }, 60)).toBe('');
  });

  test('a vehicle that keeps the name for two more laps is measured on the first', () => {
    const laps = sampled([60, 1000, 1900].flatMap((leaves) => driving(RING, leaves)));
    expect(lackingOnRing({ bus: laps }, 60)).toBe('');
  });

  test('a stray position, on the path or off it, gives no false time', () => {
    const positions = sampled([[-400, [0, 0]], ...driving(STRAIGHT, 100)]);
    for (const [index, { time, place }] of positions.entries())
      for (const stray of [
        [place[0], 900],
        [place[0] + 1500, 0],
        [place[0] - 1500, 0],
        [0, 0],
        [6000, 0],
        [9e4, 9e4],
      ]) {
        const missing = lacking(STRAIGHT, { bus: positions.with(index, { time, place: stray }) }, 100, 60);
        expect(missing.length, `${time} ${stray}`).toBeLessThanOrEqual('1d 2a 2d'.length);
      }
  });

  test('a vehicle that drives to its first stop against the direction leaves it afterwards', () => {
    const positions = sampled([[-600, [3000, 0]], [-250, [0, 0]], ...driving(STRAIGHT, 40)]);
    expect(lacking(STRAIGHT, { bus: positions }, 40)).toBe('');
  });

  test('a vehicle that waits in a bay past its first stop has not left early', () => {
    const bay = [
      [-700, [0, 0]],
      [-600, [0, 0]],
      [-570, [120, 0]],
      [70, [120, 0]],
    ];
    expect(lacking(STRAIGHT, { bus: sampled([...bay, ...driving(STRAIGHT, 60).slice(2)]) }, 60, 30)).toBe('');
  });

  test('a vehicle that drives off to a layover and comes back has not left early', () => {
    const away = [
      [-900, [0, 0]],
      [-800, [0, 0]],
      [-740, [300, 0]],
      [-680, [300, 1500]],
      [-200, [300, 1500]],
    ];
    for (let phase = 1; phase < 60; phase += 7)
      expect(lacking(STRAIGHT, { bus: sampled([...away, ...driving(STRAIGHT, 0)], phase) }, 0)).toMatch(/^(1d)?$/);
  });

  test('a vehicle that is first seen on its way has no times before that, and none after it was last seen', () => {
    expect(lacking(STRAIGHT, { bus: between(run(STRAIGHT, 0), 170, 600) }, 0)).toBe('1d 2a 2d 6a 6d 7a');
  });

  test('the uncertainty grows with the gap, and a call in a long gap has no data', () => {
    const positions = run(STRAIGHT, 0);
    const without = (first, last) => ({ bus: positions.filter(({ time }) => time < first || time > last) });
    const uncertainty = (vehicles) =>
      found(STRAIGHT, vehicles).passings.find(({ position }) => position === 4).uncertainty;
    expect(uncertainty({ bus: positions })).toBeLessThanOrEqual(70);
    expect(uncertainty(without(330, 400))).toBeGreaterThan(70);
    expect(lacking(STRAIGHT, without(220, 560), 0)).toBe('3a 3d 4a 4d 5a 5d');
  });

  test('a position without a time of its own is less certain', () => {
    const [own] = found(STRAIGHT, { bus: run(STRAIGHT, 0) }).passings;
    const [untimed] = found(STRAIGHT, {
      bus: run(STRAIGHT, 0).map((each) => ({ ...each, hasOwnTime: false })),
    }).passings;
    expect(untimed.uncertainty).toBe(own.uncertainty + 30);
  });

  test('a receiver that repeats its last position does not make the bus late', () => {
    const positions = run(STRAIGHT, 0);
    const { place } = positions.find(({ time }) => time > 180);
    const frozen = positions.map((each) => (each.time > 180 && each.time < 400 ? { ...each, place } : each));
    expect(lacking(STRAIGHT, { bus: frozen }, 0)).not.toBe('');
  });

  test('stops that the vehicle has gone round get no times', () => {
    const long = line(...Array.from({ length: 16 }, (_, index) => 1000 * index));
    const round = run(long, 0).map((each) =>
      each.time > 330 && each.time < 450 ? { ...each, place: [each.place[0], 1000] } : each,
    );
    expect(lacking(long, { bus: round }, 0)).toBe('4a 4d');
  });

  test('the order in which positions come, and repeats of them, change nothing', () => {
    const positions = run(RING, 100);
    const shuffled = [...positions, ...positions].sort((a, b) => Math.sin(a.time) - Math.sin(b.time));
    expect(found(RING, { bus: shuffled })).toEqual(found(RING, { bus: positions }));
  });

  test.each([
    ['the other direction', run(STRAIGHT.toReversed(), 0)],
    [
      'another line that shares the first stops',
      run([...line(0, 1000, 2000), ...[1, 2, 3, 4].map((km) => [2000, 1000 * km])], 0),
    ],
    [
      'another line that shares the last stops',
      run([...[4, 3, 2, 1].map((km) => [4000, 1000 * km]), ...line(4000, 5000, 6000)], 0),
    ],
    ['another line from the same station', between(run(STRAIGHT, 0), -600, 200)],
    ['the journey 20 minutes before', run(STRAIGHT, -1200)],
    ['a journey three hours later', run(STRAIGHT, 3 * 3600)],
    [
      'nothing, in the depot',
      sampled([
        [0, [2000, 30]],
        [900, [2000, 30]],
      ]),
    ],
    [
      'another journey, whose name it takes after five minutes',
      between(run(STRAIGHT, 0), -60, 330).map((each) => ({ ...each, isOnNextJourney: each.time > 270 })),
    ],
  ])('a vehicle that runs %s gives no times', (_, positions) => {
    expect(found(STRAIGHT, { bus: positions })).toMatchObject({ outcome: 'not_followed', passings: [] });
  });

  /** The path goes 3 km north from its second stop and comes back, with a stop each kilometre. */
  const WITH_LOOP = [...line(0, 1000), ...[1, 2, 3, 2, 1].map((km) => [1000, 1000 * km]), ...line(1000, 2000, 3000)];

  test('another line that shares both ends, and passes by the loop between them, gives no times', () => {
    const slow = sampled([
      [0, [0, 0]],
      [110, [1000, 0]],
      [230, [1000, -900]],
      [350, [1000, 0]],
      [570, [3000, 0]],
    ]);
    expect(found(WITH_LOOP, { bus: slow })).toMatchObject({ outcome: 'not_followed', passings: [] });
  });

  test('a stop on a spur that the vehicle had no time for gets no time, and the others do', () => {
    const long = line(...Array.from({ length: 12 }, (_, index) => 1000 * index));
    const withSpur = long.toSpliced(6, 0, [5000, 600], [5000, 0]);
    for (let phase = 1; phase < 60; phase += 7) {
      const timed = found(withSpur, { bus: run(long, 0, phase) }).passings.map(({ position }) => position);
      expect(timed, `${phase}`).not.toContain(7);
      expect(timed).toEqual(expect.arrayContaining([1, 5, 9, 14]));
    }
  });

  describe.each([
    [
      'a spur of 310 m',
      [
        [5000, 310],
        [5000, 0],
      ],
    ],
    [
      'a spur of 150 m',
      [
        [5000, 150],
        [5000, 0],
      ],
    ],
    [
      'a way round a block',
      [
        [5000, 250],
        [5150, 250],
        [5150, 0],
      ],
    ],
  ])('a stop on %s', (_, detour) => {
    const long = line(...Array.from({ length: 12 }, (_, index) => 1000 * index));
    const stops = long.toSpliced(6, 0, ...detour);
    const timed = (bus) => found(stops, { bus }).passings.map(({ position }) => position);

    test('gets no time if the vehicle went straight on, also if it had time to spare', () => {
      for (const wait of [0, 30])
        for (let phase = 1; phase < 60; phase += 3) {
          const moments = driving(long, 0).map(([at, stop], index) => [index > 10 ? at + wait : at, stop]);
          const positions = timed(sampled(moments, phase));
          for (const [index, [, north]] of stops.entries())
            if (north > 0) expect(positions, `${wait} ${phase}`).not.toContain(index + 1);
          expect(positions).toEqual(expect.arrayContaining([1, 5, stops.length - 5, stops.length]));
        }
    });

    test('gets no time from a stray position, wherever that lands', () => {
      for (let phase = 1; phase < 60; phase += 11) {
        const bus = run(long, 0, phase);
        const nearby = [...bus.keys()].filter((index) => Math.abs(bus[index].place[0] - 5000) < 600);
        for (const index of nearby)
          for (const east of [4900, 5000, 5080, 5150])
            for (const north of [60, 110, 150, 250, 310]) {
              const positions = timed(bus.with(index, { ...bus[index], place: [east, north] }));
              for (const [call, stop] of stops.entries())
                if (stop[1] > 0) expect(positions, `${phase} ${index} ${east} ${north}`).not.toContain(call + 1);
            }
      }
    });

    test('gets no time from a stray position that is the first or the last', () => {
      const bus = run(long, 0);
      const index = bus.findIndex(({ place }) => place[0] > 4900);
      const strayed = bus.with(index, { ...bus[index], place: detour[0] });
      expect(timed(strayed.slice(0, index + 1))).not.toContain(7);
      expect(timed(strayed.slice(index))).not.toContain(7);
    });

    test('gets its times if the vehicle is seen there', () => {
      const seen = driving(stops, 0).map(([time, place]) => ({ time, place }));
      const bus = [...run(stops, 0), ...seen.slice(12, 13)];
      expect(timed(bus).filter((position) => position === 7)).toHaveLength(2);
    });
  });

  describe('a skipped stop beside the road', () => {
    const road = line(...Array.from({ length: 9 }, (_, index) => 1000 * index));
    const timed = (stops, ...places) => {
      const all = [
        ...line(0, 500, 1000, 1500, 2000, 2500, 3000, 3500),
        ...places,
        ...line(5000, 5500, 6000, 6500, 7000, 7500, 8000),
      ];
      const bus = all.map((place, index) => ({ time: 65 * index, place }));
      return found(stops, { bus }).passings.map(({ position }) => position);
    };

    test('gets no time from a stray position beyond it', () => {
      const positions = timed(road.toSpliced(5, 0, [4000, 133], [4000, 0]), [4200, 220], [4500, 0]);
      expect(positions).not.toContain(6);
      expect(positions).toEqual(expect.arrayContaining([3, 9]));
    });

    test('gets no time if the vehicle cuts a slight bend between two positions', () => {
      const positions = timed(road.toSpliced(5, 0, [4300, 0], [4500, 120], [4700, 0]), [4000, 0], [4250, 0], [4750, 0]);
      expect(positions).not.toContain(7);
      expect(positions).toEqual(expect.arrayContaining([3, 11]));
    });

    test('gets no time if one position shows the vehicle on a way round it', () => {
      const positions = timed(road.toSpliced(5, 0, [4500, 0]), [4200, 0], [4500, 600]);
      expect(positions).not.toContain(6);
      expect(positions).toEqual(expect.arrayContaining([3, 8]));
    });

    test('gets no time if the vehicle is seen on the road, although the way by the stop is hardly longer', () => {
      const positions = timed(road.toSpliced(5, 0, [4500, 150]), [4000, 0], [4500, 0]);
      expect(positions).not.toContain(6);
      expect(positions).toEqual(expect.arrayContaining([5, 7]));
    });
  });

  test('a position just short of a stop may be past it, so a time there is less certain', () => {
    const departure = (...easts) => {
      const positions = easts.map((east, index) => ({ time: 60 * index, place: [east, 0] }));
      const { passings } = found(line(0, 1000, 2000, 3000), { bus: positions });
      return passings.find(({ position, kind }) => position === 2 && kind === 'departure');
    };
    const rest = [1400, 1900, 2400, 3000];
    expect(departure(0, 500, 880, ...rest).uncertainty).toBeLessThanOrEqual(70);
    expect(departure(0, 500, 965, ...rest).uncertainty).toBeGreaterThan(80);
  });

  test('a vehicle may come from elsewhere under the trip’s name, but not for hours', () => {
    const comingFor = (seconds) => ({ bus: sampled([[0, [0, -8 * seconds]], ...driving(STRAIGHT, seconds)]) });
    expect(found(STRAIGHT, comingFor(1500)).outcome).toBe('followed');
    expect(found(STRAIGHT, comingFor(6000)).outcome).toBe('not_followed');
  });

  test('of two vehicles on one trip, the one that runs it counts', () => {
    for (const other of [run(STRAIGHT.toReversed(), 0), run(STRAIGHT, 1800), between(run(STRAIGHT, 0), -60, 200)]) {
      expect(lacking(STRAIGHT, { another: other, bus: run(STRAIGHT, 150) }, 150)).toBe('');
      expect(found(STRAIGHT, { another: other, bus: run(STRAIGHT, 150) }).vehicles).toEqual(['bus']);
    }
  });

  test('two vehicles that could each be the journey give no times', () => {
    const both = { first: run(STRAIGHT, 0), second: run(STRAIGHT, 240) };
    expect(found(STRAIGHT, both)).toMatchObject({ outcome: 'several_vehicles', passings: [] });
  });

  test('a vehicle that takes over on the way goes on with the journey', () => {
    const whole = run(STRAIGHT, 0);
    const both = { first: between(whole, -100, 330), second: between(whole, 420, 900) };
    expect(lacking(STRAIGHT, both, 0)).toBe('4a 4d');
    expect(found(STRAIGHT, both).vehicles).toEqual(['first', 'second']);
  });

  test('the current delay follows the latest position, and is unknown if that does not fit', () => {
    const positions = sampled([[-600, [0, 0]], ...driving(RING, 240), [2000, [0, 0]]]);
    const delayAt = (time, ...more) =>
      trailOf(RING, { bus: [...between(positions, -600, time), ...more] }).delayOf('bus');
    expect(delayAt(-100)).toBe(0);
    expect(delayAt(200)).toBe(197);
    for (const time of [400, 700, 1100]) expect(Math.abs(delayAt(time) - 240)).toBeLessThan(45);
    expect(delayAt(500, { time: 520, place: [9000, 9000] })).toBeUndefined();
    expect(trailOf(STRAIGHT, { bus: between(run(STRAIGHT.toReversed(), 0), 0, 400) }).delayOf('bus')).toBeUndefined();
  });
});
