type Point = [latitude: number, longitude: number];

/** Norway with Svalbard and Jan Mayen. The outline is rough at sea, and within about 10 km of the border on land. */
// biome-ignore format: an outline reads best as a run of points
const OUTLINE: Point[] = [
  [57.8, 4], [57.8, 8.5], [58.9, 10.8], [59, 11.6], [59.9, 11.9], [60.1, 12.5], [61, 12.3], [61.1, 12.7], [61.4, 12.8],
  [61.7, 12.2], [63.3, 12], [64, 13], [64.1, 14.1], [64.6, 13.7], [65.3, 14.5], [66.1, 14.6], [66.9, 16.2], [67.5, 16.3],
  [68.1, 17.9], [68.5, 18.3], [68.4, 20], [69.1, 20.6], [69.2, 21.6], [68.7, 22.5], [68.6, 24.9], [69.3, 25.8],
  [69.9, 26.4], [70.1, 27.9], [69.6, 29.2], [69, 29], [69.5, 30.9], [70.3, 32], [81, 35], [81, 5], [71, -10], [70, -10], [62, 3],
];

/** A place is inside the outline if a line due east from it crosses the outline an odd number of times. */
export function isInNorway(latitude: number, longitude: number): boolean {
  const crossings = OUTLINE.filter(([north, east], index) => {
    const [lastNorth, lastEast] = OUTLINE.at(index - 1) as Point;
    const areOnTheSameSide = north > latitude === lastNorth > latitude;
    if (areOnTheSameSide) return false;
    return longitude < east + ((lastEast - east) * (latitude - north)) / (lastNorth - north);
  });
  return crossings.length % 2 === 1;
}
