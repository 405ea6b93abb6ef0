/** Calls that no peer has: pairs with no world, reflected rays, and changing a body's shape. */
import { field, pointsIn, tallyOf } from './field.js';

const CALLS = 50;

function pairing(engine, size) {
  const shapes = field(engine, size).native.bodies.map(({ colliders }) =>
    colliders[0].getShape().setTransform({ scale: 2 }),
  );
  return () => engine.library.findOverlappingPairs(shapes).length;
}

function tracing(engine, size) {
  const world = field(engine, size).native;
  return tallyOf(
    pointsIn(size, CALLS),
    (point) => world.traceRay(point, [1, 0.3], 50, { bounces: 4 }).length,
  );
}

function flipping(engine, size) {
  const bodies = field(engine, size).native.bodies.slice(0, CALLS);
  return tallyOf(bodies, (body) => Math.abs((body.scale = [-body.scale[0], 1])[0]));
}

function slicing(engine, size) {
  const world = field(engine, size).native;
  const bodies = world.bodies.slice(0, CALLS);
  const slice = tallyOf(bodies, (body) => body.split(body.position, [body.x + 1, body.y + 2]).length - 1);
  return () => world.speculate(slice);
}

export const shapingJobs = [
  { what: '`findOverlappingPairs` of all', carom: pairing },
  { what: '`traceRay` with four bounces', calls: CALLS, carom: tracing },
  { what: 'Mirroring a body', calls: CALLS, carom: flipping },
  { what: '`split`, and taking it back', calls: CALLS, carom: slicing },
];
