/** What the scenes are made of: seeded numbers, shapes as plain data, and walls. */
import { cos, sin } from './trigonometry.js';

const MODULUS = 2147483647;

/** Returns `random(low = 0, high = 1)`, Lehmer's generator, which is the same on every JavaScript engine. */
export function lehmerRandom(state, multiplier) {
  return (low = 0, high = 1) => {
    state = (state * multiplier) % MODULUS;
    return low + ((high - low) * state) / MODULUS;
  };
}

/** A stream like `lehmerRandom`'s, which starts far from those of the neighbouring seeds. */
export const seededRandom = (seed) => lehmerRandom(1 + ((seed * 1000003) % (MODULUS - 1)), 48271);

/** `count` results of `make(index)`; a fractional count is rounded, and is at least 1. */
export const times = (count, make) =>
  Array.from({ length: Math.max(1, Math.round(count)) }, (_, index) => make(index));

/** `make(i, j)` for each `i` below `outer` and, within it, each `j` below `inner`. */
export const table = (outer, inner, make) => times(outer, (i) => times(inner, (j) => make(i, j))).flat();

/** Joins several `{ bodies, joints }` into one. */
export const combine = (assemblies) => ({
  bodies: assemblies.flatMap(({ bodies }) => bodies),
  joints: assemblies.flatMap(({ joints }) => joints),
});

export const circle = (radius) => ({ kind: 'circle', radius });

/** Full sizes. `x` and `y` are the box's offset on its body. */
export const box = (width, height, x = 0, y = 0) => ({ kind: 'box', width, height, x, y });

/** A regular polygon. */
export const polygon = (sides, radius) => ({
  kind: 'polygon',
  vertices: times(sides, (index) => polar(radius, (2 * Math.PI * index) / sides)),
});

/** The convex hull of some points. */
export const hull = (points) => ({ kind: 'hull', points });

/** Upright unless rotated. `length` is the distance between the centres of its caps, and `y` its offset. */
export const capsule = (length, radius, { y = 0, rotation = 0 } = {}) => ({
  kind: 'capsule',
  length,
  radius,
  y,
  rotation,
});

export const segment = (from, to) => ({ kind: 'segment', from, to });

/** Segments with smooth seams. In Box2D they are solid only on the right of their direction. */
export const chain = (points, { loop = false } = {}) => ({ kind: 'chain', points, loop });

/** Gives a circle or a box the density at which it has this mass. */
export function weighing(mass, body) {
  const { kind, radius, width, height } = body.shape;
  return { ...body, density: mass / (kind === 'circle' ? Math.PI * radius * radius : width * height) };
}

export const polar = (length, angle) => [length * cos(angle), length * sin(angle)];

/** A circle, a box, a pentagon and an octagon, each reaching `radius` from its centre. */
export const assortment = (radius) => [
  circle(radius),
  box(radius * Math.SQRT2, radius * Math.SQRT2),
  polygon(5, radius),
  polygon(8, radius),
];

/** The `vx` and `vy` of a body that moves at `speed` in a random direction. */
export function heading(speed, random) {
  const [vx, vy] = polar(speed, random(0, 2 * Math.PI));
  return { vx, vy };
}

/** The centres of `count` cells, filled row by row from y = 0 up and centred on x = 0. */
export const grid = (count, columns, spacing) =>
  times(count, (index) => ({
    x: ((index % columns) - (columns - 1) / 2) * spacing,
    y: (Math.floor(index / columns) + 0.5) * spacing,
  }));

const WALL = 2;

/** A static slab whose top face is centred on (x, y). */
export const floor = (width, x = 0, y = 0) => ({
  type: 'static',
  shape: box(width, WALL),
  x,
  y: y - WALL / 2,
});

/** A floor at y = 0 and two walls, `width` apart and centred on x = 0. */
export const bin = (width, height) => [
  floor(width + 2 * WALL),
  { type: 'static', shape: box(WALL, height), x: -(width + WALL) / 2, y: height / 2 },
  { type: 'static', shape: box(WALL, height), x: (width + WALL) / 2, y: height / 2 },
];

/** A square bin with a lid. */
export const room = (side, material = {}) =>
  [...bin(side, side), floor(side + 2 * WALL, 0, side + WALL)].map((wall) => ({ ...wall, ...material }));

export const GRAVITY = [0, -10];
export const ELASTIC = { friction: 0, restitution: 1 };

/** The settings of Box2D's benchmarks: gravity, sleep, and `steps` steps of which only the first is untimed. */
export const fromFirstStep = (steps) => ({ gravity: GRAVITY, sleep: true, warmUp: 1, steps: steps - 1 });
