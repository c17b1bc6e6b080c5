/** The points that no other matches on one count and beats on the other, cheapest first. */
export function frontierOf<Point>(
  points: readonly Point[],
  cost: (point: Point) => number,
  benefit: (point: Point) => number,
): Point[] {
  const frontier: Point[] = [];
  for (const point of points.toSorted((a, b) => cost(a) - cost(b) || benefit(b) - benefit(a))) {
    const last = frontier.at(-1);
    if (last === undefined || benefit(point) > benefit(last)) frontier.push(point);
  }
  return frontier;
}
