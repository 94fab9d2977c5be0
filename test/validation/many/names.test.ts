import { expect, test } from 'vitest';
import { named, predecessors } from '../../../validation/many/names.js';

const of = (paths) => named(paths.split(' ').map((path) => `/${path}`));

test.each([
  ['in/a.zip', ['a.zip']],
  ['in/a.zip in/b.zip in/x/../a.zip', ['a.zip', 'b.zip']],
  ['in/atb/netex.zip in/ruter/netex.zip', ['atb/netex.zip', 'ruter/netex.zip']],
  ['in/a/b/c.zip in/a in/ab/c.zip', ['a/b/c.zip', 'a', 'ab/c.zip']],
])('%s are named %s', (paths, names) => {
  expect(of(paths).map(({ name }) => name)).toEqual(names);
});

test.each([
  ['another folder', 'mon/a.zip mon/b.zip', 'tue/b.zip tue/c.zip', ['b.zip', undefined]],
  ['namesakes', 'in/a/n.zip in/b/n.zip', 'in/b/n.zip in/c/n.zip', ['b/n.zip', undefined]],
  ['a namesake that joins', 'in/a/n.zip', 'in/b/n.zip in/a/n.zip', [undefined, 'n.zip']],
  ['a namesake that leaves', 'in/a/n.zip in/b/n.zip', 'in/b/n.zip', ['b/n.zip']],
  ['a namesake in the folder above', 'in/a/n.zip', 'in/n.zip in/a/n.zip', [undefined, 'n.zip']],
  ['one that was in the folder above', 'in/n.zip in/a/n.zip', 'in/a/n.zip', ['a/n.zip']],
  ['dated names', 'a-2027-01-01.zip b_20270101T0315.zip', 'b_20270102T0301.zip', ['b_20270101T0315.zip']],
  [
    'dated folders',
    'a/2027-01-01/n.zip b/2027-01-01/n.zip',
    'a/2027-01-02/n.zip c/2027-01-02/n.zip',
    ['a/2027-01-01/n.zip', undefined],
  ],
  [
    'two dates before',
    'a-2027-01-01.zip a-2027-01-02.zip',
    'a-2027-01-02.zip a-2027-01-03.zip',
    ['a-2027-01-02.zip', undefined],
  ],
  ['two dates now', 'a-2027-01-01.zip', 'a-2027-01-02.zip a-2027-01-03.zip', [undefined, undefined]],
  ['numbers that are no dates', 'region1.zip 12345678.zip', 'region2.zip 12345679.zip', [undefined, undefined]],
])('each delivery follows the right one, with %s', (_, before, now, expected) => {
  const deliveries = of(now);
  const pairs = predecessors(deliveries, of(before));
  expect(deliveries.map((delivery) => pairs.get(delivery)?.name)).toEqual(expected);
});
