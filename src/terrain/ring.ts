// Clipping works on a lattice of whole numbers, where it is exact whether two edges lie along each other.

/** A point of the lattice, as the clipping library takes it. It is shared, and never changed. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A closed outline with the solid on its left, when y points up. So a hole runs clockwise. */
export type Ring = Point[];

/** One connected solid: its outline, and then its holes. */
export type Solid = Ring[];

/** Twice the area of the triangle `a`, `b`, `c`: positive if it turns counter-clockwise. */
export function cross(a: Point, b: Point, c: Point): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/** The distance between two points. */
export function distance(a: Point, b: Point): number {
  return Math.sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

/** Whether two points are in one place. */
export function isSame(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}

/** The corner before the one at `index`. */
export function before(ring: Ring, index: number): Point {
  return ring[(index || ring.length) - 1];
}

/** The corner after the one at `index`. */
export function after(ring: Ring, index: number): Point {
  return ring[(index + 1) % ring.length];
}

/** The area inside some rings, less that of the holes among them. */
export function areaOf(rings: readonly Ring[]): number {
  let sum = 0;
  for (const ring of rings) for (let i = 2; i < ring.length; i++) sum += cross(ring[0], ring[i - 1], ring[i]);
  return sum / 2;
}

/** The width of the strip that has a ring's area and perimeter. */
export function widthOf(ring: Ring): number {
  const perimeter = ring.reduce((sum, point, i) => sum + distance(point, after(ring, i)), 0);
  return (2 * Math.abs(areaOf([ring]))) / perimeter;
}

/** The least and the greatest coordinates of some points. */
export function boundsOf(points: readonly Point[]): [min: Point, max: Point] {
  const min = { x: Infinity, y: Infinity };
  const max = { x: -Infinity, y: -Infinity };
  for (const { x, y } of points) {
    min.x = Math.min(min.x, x);
    min.y = Math.min(min.y, y);
    max.x = Math.max(max.x, x);
    max.y = Math.max(max.y, y);
  }
  return [min, max];
}

/** The same ring, starting from its least corner by x and then y. */
export function fromLeast(ring: Ring): Ring {
  let first = 0;
  ring.forEach(({ x, y }, i) => {
    if ((x - ring[first].x || y - ring[first].y) < 0) first = i;
  });
  return ring.slice(first).concat(ring.slice(0, first));
}

/** The least power of two that is at least `value`, which is positive. Scaling by one loses no bits. */
export function powerOfTwoAbove(value: number): number {
  let power = 1;
  while (power < value) power *= 2;
  while (power / 2 >= value) power /= 2;
  return power;
}
