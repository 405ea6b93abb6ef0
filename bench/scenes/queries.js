/** Single ray casts and sweeps. One tick is a whole batch of them. */
import { assortment, box, grid, heading, polar, seededRandom, times } from './parts.js';
import { referenceCast } from './reference-cast.js';

const CHECKED_CASTS = 1000;

function randomRays(count, length, side, random) {
  return times(count, () => {
    const [dx, dy] = polar(1, random(0, 2 * Math.PI));
    return { x: random(-side / 2, side / 2), y: random(0, side), dx, dy, length };
  });
}

/**
 * Compares the first casts of a batch with brute force. Engines disagree on a cast that starts inside a
 * shape, so those are left out. The peers pad their shapes by up to 2 cm, which turns some grazes into hits.
 */
function castsAgree(casts, distances, bodies, swept, { tolerance, allowedShare }) {
  const checked = casts.slice(0, CHECKED_CASTS);
  const wrong = checked.filter((cast, index) => {
    const expected = referenceCast(cast, bodies, swept);
    const found = distances[index];
    return expected > 0 && found !== expected && !(Math.abs(found - expected) < tolerance);
  });
  return wrong.length > allowedShare * checked.length
    ? `${wrong.length} of ${checked.length} casts differ from brute force by over ${tolerance}`
    : undefined;
}

/** The part of a scene that makes the casts and checks them. Given a box, it sweeps that. */
function casting(casts, swept) {
  const distances = new Float64Array(casts.length);
  const agreeTo =
    (limits) =>
    ({ bodies, read }) => {
      const placed = bodies.map((body) => ({ shape: body.shape, ...read(body) }));
      return castsAgree(casts, distances, placed, swept, limits);
    };
  return {
    needs: swept ? 'sweep' : 'castRay',
    tick({ world }) {
      for (let index = 0; index < casts.length; index++) {
        distances[index] = swept ? world.sweep(swept, casts[index]) : world.castRay(casts[index]);
      }
    },
    check: agreeTo({ tolerance: 0.1, allowedShare: 0.03 }),
    strictCheck: agreeTo({ tolerance: 0.001, allowedShare: 0 }),
  };
}

/** 10,000 casts among 5,000 static shapes in 400 × 400. */
function staticField(scale, length, swept) {
  const random = seededRandom(9);
  const side = 400 * Math.sqrt(scale);
  const shapes = [0.5, 0.75, 1].flatMap(assortment);
  const bodies = times(5000 * scale, (index) => ({
    type: 'static',
    shape: shapes[index % shapes.length],
    x: random(-side / 2, side / 2),
    y: random(0, side),
    rotation: random(0, 2 * Math.PI),
  }));
  const casts = randomRays(10000 * scale, length, side, random);
  // Rapier answers queries only once it has stepped.
  return { bodies, settle: 1, warmUp: 3, steps: 30, ...casting(casts, swept) };
}

export const rays = (scale = 1) => staticField(scale, 50);
export const sweeps = (scale = 1) => staticField(scale, 10, box(0.6, 0.2));

/** 3,000 drifting, turning bodies, with 500 rays of length 30 cast after each step. */
export function sight(scale = 1) {
  const SPACING = 3;
  const random = seededRandom(10);
  const shapes = assortment(0.5);
  const columns = Math.ceil(Math.sqrt(3000 * scale));
  const bodies = grid(3000 * scale, columns, SPACING).map((cell, index) => ({
    shape: shapes[index % shapes.length],
    ...cell,
    ...heading(3, random),
    spin: random(-1, 1),
  }));
  const batch = casting(randomRays(500 * scale, 30, columns * SPACING, random));
  return {
    ...batch,
    bodies,
    tick(simulation) {
      simulation.world.step();
      batch.tick(simulation);
    },
  };
}
