import { expect, test } from 'vitest';
import { cutAtStops } from '../../../formats/gtfs/shapes/cut.js';

/** Points on a grid of about 111 m at the equator, as "north,east" with any stated distance after an @. */
const marked = (text) =>
  text.split(' ').map((word) => {
    const [place, distance = null] = word.split('@');
    return { point: place.split(',').map((steps) => steps / 1000), distance: distance && Number(distance) };
  });

const cut = (shape, stops) =>
  cutAtStops(marked(shape), marked(stops)).map((hop) =>
    hop?.map((point) => point.map((degrees) => Number((degrees * 1000).toFixed(3)))).join(' '),
  );

test.each([
  [
    'a shape is cut where it passes nearest, and loses what lies beyond the ends',
    '0,0 0,10 10,10',
    '0.1,2 5,10.1 8,10',
    ['0,2 0,10 5,10', '5,10 8,10'],
  ],
  ['a loop starts and ends at one stop', '0,0 0,10 10,10 0,0', '0,0 10,10 0,0', ['0,0 0,10 10,10', '10,10 0,0']],
  [
    'a street that is passed twice is cut in the order of the stops',
    '0,0 0,10 0.1,10 0.1,0',
    '0,0 0.1,5 0,10 0,5',
    ['0,0 0,5', '0,5 0,10', '0,10 0.1,10 0.1,5'],
  ],
  [
    'a stated distance tells which passing is meant',
    '0,0@0 0,10@10 0.1,10@10.1 0.1,0@20.1',
    '0,0@0 0,5@15 0.1,0@20.1',
    ['0,0 0,10 0.1,10 0.1,5', '0.1,5 0.1,0'],
  ],
  [
    'stops in the wrong order on one stretch never go back',
    '0,0 0,10',
    '0,0 0,5 0,4.9 0,10',
    ['0,0 0,5', '0,5 0,5', '0,5 0,10'],
  ],
  ["the other direction's shape is turned", '0,0 0,10 10,10', '10,10 0,10 0,0', ['10,10 0,10', '0,10 0,0']],
  [
    'a shape that ends too soon gives the hops that it has',
    '0,0 0,10',
    '0,0 0,10 0,30 0,50 0,70',
    ['0,0 0,10', undefined, undefined, undefined],
  ],
  ["another trip's shape gives nothing", '50,0 50,10', '0,0 0,10', [undefined]],
])('%s', (_, shape, stops, hops) => expect(cut(shape, stops)).toEqual(hops));
