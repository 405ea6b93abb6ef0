// Random shapes, and slow, plain answers about them that share no code with the package.
import { Capsule, Circle, Polygon, Rectangle, regularPolygonVertices, Segment } from 'carom';

/** A seeded source of numbers in [0, 1), with a few conveniences. */
export function seeded(seed) {
  let state = seed;
  const random = () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
  random.between = (min, max) => min + random() * (max - min);
  random.quarters = (min, max) => Math.round(random.between(min, max) * 4) / 4;
  random.pick = (items) => items[Math.floor(random() * items.length)];
  return random;
}

export const POLYGONAL = ['rectangle', 'hull', 'regular', 'segment'];
export const ALL_KINDS = [...POLYGONAL, 'circle', 'capsule'];

/** A shape within `spread` of `centre`, mostly on a quarter-unit grid so that exact touches are common. */
export function randomShape(random, { spread = 2, kinds = ALL_KINDS, centre = [0, 0] } = {}) {
  const kind = random.pick(kinds);
  const round = kind === 'circle' || kind === 'capsule' || kind === 'rounded';
  const factor = () => random.pick([1, 1, 1, -1, 2, -0.5]);
  const size = () => random.quarters(0.25, 2);
  const point = (reach) => [random.quarters(-reach, reach), random.quarters(-reach, reach)];
  const scale = factor();
  const placement = {
    position: add(centre, point(spread)),
    rotation: random() < 0.6 ? (random.pick([0, 0, 1, 2, 3, -1]) * Math.PI) / 2 : random.between(-7, 7),
    scale: [scale, round ? random.pick([scale, -scale]) : factor()],
  };
  if (kind === 'circle') return new Circle({ radius: size() / 2, ...placement });
  if (kind === 'capsule') return new Capsule({ length: size(), radius: size() / 2, ...placement });
  if (kind === 'rounded') {
    const options = { radius: size() / 4, ...placement };
    if (random() < 0.5) return new Rectangle({ width: size(), height: size(), ...options });
    return Polygon.hull([[0, 0], [size(), 0], [0, size()], point(1)], options);
  }
  if (kind === 'rectangle') return new Rectangle({ width: size(), height: size(), ...placement });
  if (kind === 'regular') {
    return new Polygon({
      vertices: regularPolygonVertices(random.pick([3, 5, 6, 8, 8, 20]), size() / 2),
      ...placement,
    });
  }
  const from = point(1);
  const to = add(
    from,
    random.pick([
      [size(), 0],
      [0, size()],
      [size(), size()],
    ]),
  );
  if (kind === 'segment') return new Segment({ from, to, ...placement });
  return Polygon.hull([from, add(from, [size(), 0]), add(from, [0, -size()]), point(1), point(1)], placement);
}

/** The same, with rounded rectangles and polygons among the kinds. */
export const anyShape = (random, options) =>
  randomShape(random, { kinds: [...ALL_KINDS, 'rounded'], ...options });

export const add = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times];
export const subtract = (a, b) => add(a, b, -1);
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
export const cross = (a, b) => a[0] * b[1] - a[1] * b[0];
export const length = (a) => Math.sqrt(dot(a, a));
export const edgesOf = (points) => points.map((point, i) => [point, points[(i + 1) % points.length]]);
export const areaOf = (points) => edgesOf(points).reduce((sum, [a, b]) => sum + cross(a, b) / 2, 0);

/** A shape as its corners and the radius around them. */
export function outlineOf(shape) {
  const scale = Math.abs(shape.scale[0]);
  const radius = (shape.radius ?? 0) * scale;
  if (shape.getVertices) return { points: shape.getVertices(), radius };
  if (shape instanceof Circle) return { points: [shape.position], radius };
  const axis = [-Math.sin(shape.rotation), Math.cos(shape.rotation)];
  return {
    points: [-0.5, 0.5].map((side) => add(shape.position, axis, side * shape.length * scale)),
    radius,
  };
}

export const shifted = ({ points, radius }, move, times = 1) => ({
  points: points.map((p) => add(p, move, times)),
  radius,
});
export const pointOutline = (point) => ({ points: [point], radius: 0 });

export function distanceToEdge(point, [from, to]) {
  const [x, y, dx, dy] = [point[0] - from[0], point[1] - from[1], to[0] - from[0], to[1] - from[1]];
  const share = Math.min(1, Math.max(0, (x * dx + y * dy) / (dx * dx + dy * dy) || 0));
  return Math.sqrt((x - share * dx) ** 2 + (y - share * dy) ** 2);
}

/** The gap from outline `a` to outline `b` along a unit axis. */
export function gapAlong(a, b, axis) {
  let [top, bottom] = [-Infinity, Infinity];
  for (const point of a.points) top = Math.max(top, dot(point, axis));
  for (const point of b.points) bottom = Math.min(bottom, dot(point, axis));
  return bottom - top - a.radius - b.radius;
}

/** The distance between two outlines, or minus their depth of overlap: a plain SAT over every edge. */
export function signedDistance(a, b) {
  const radii = a.radius + b.radius;
  let gap = a.points.length + b.points.length > 2 ? -Infinity : 0;
  for (const [from, to] of [...edgesOf(a.points), ...edgesOf(b.points)]) {
    const [x, y] = subtract(to, from);
    const size = Math.hypot(x, y);
    if (size > 0)
      gap = Math.max(gap, gapAlong(a, b, [y / size, -x / size]), gapAlong(b, a, [y / size, -x / size]));
  }
  if (gap + radii < -1e-12 * (1 + length(a.points[0]))) return gap;
  const nearest = (p, q) =>
    Math.min(
      ...edgesOf(q.points).map((edge) => Math.min(...p.points.map((point) => distanceToEdge(point, edge)))),
    );
  return Math.min(nearest(a, b), nearest(b, a)) - radii;
}

/** Throws unless `holds`. Much quicker than `expect` inside a loop of many thousand trials. */
export function demand(holds, what, ...shapes) {
  if (!holds)
    throw new Error(`${what}: ${JSON.stringify(shapes.map((s) => (s.getAABB ? outlineOf(s) : s)))}`);
}

/** Multiplies the trials of the property tests: `CAROM_TRIALS=20 npx vitest run test/query`. */
export const TRIALS = Number(process.env.CAROM_TRIALS ?? 1);

/** A rectangle, in short. */
export const box = (width, height, x = 0, y = 0, rotation = 0) =>
  new Rectangle({ width, height, position: [x, y], rotation });

/** The least of a convex function from 0 to `end`, by halving. */
export function leastOf(valueAt, end) {
  let [low, high] = [0, end];
  for (let i = 0; i < 48; i++) {
    const [middle, step] = [(low + high) / 2, (high - low) / 20];
    if (valueAt(middle - step) < valueAt(middle + step)) high = middle + step;
    else low = middle - step;
  }
  return Math.min(valueAt(0), valueAt(low), valueAt(end));
}

/** Whether `point` is inside a closed outline of any form. */
export function encloses(points, point) {
  const crosses = ([a, b]) =>
    a[1] > point[1] !== b[1] > point[1] &&
    point[0] < a[0] + ((point[1] - a[1]) / (b[1] - a[1])) * (b[0] - a[0]);
  return edgesOf(points).filter(crosses).length % 2 === 1;
}
