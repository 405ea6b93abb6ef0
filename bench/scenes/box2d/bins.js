/** Scenes of Box2D's benchmark suite, by Erin Catto: polygons that fall into a bin made of tiles. */
import { contained } from '../checks.js';
import { box, fromFirstStep, hull, polar, segment, table, times } from '../parts.js';
import { sin } from '../trigonometry.js';

/** One static body of overlapping unit tiles. */
function tiledBin(halfWidth, height) {
  const bottom = times(2 * halfWidth + 1, (index) => box(1.1, 1, index - halfWidth, 0));
  const wallAt = (x) => times(height, (index) => box(1, 1.1, x, index + 1));
  return { type: 'static', shape: [...bottom, ...wallAt(-halfWidth), ...wallAt(halfWidth)] };
}

/** A kinematic plough sweeps through 4,000 small pentagons, or in full 8,000. */
export function junkyard({ full } = {}) {
  const shape = hull(times(5, (corner) => polar(0.25, corner * Math.PI * (Math.sqrt(5) - 1))));
  const junk = table(200, full ? 40 : 20, (column, row) => ({
    shape,
    x: 0.75 * column - 75 + (row % 2 ? 0.1 : -0.1),
    y: 15 + row,
  }));
  const plough = { type: 'kinematic', shape: box(4, 8, 0, 4) };
  const ploughAt = (step) => 60 * sin(Math.max(step, 0) / 300);
  return {
    ...fromFirstStep(800),
    needs: 'setVelocity',
    bodies: [tiledBin(80, 50), ...junk, plough],
    script(simulation) {
      const { ticks } = simulation;
      simulation.setVelocity(plough, 60 * (ploughAt(ticks) - ploughAt(ticks - 1)), 0);
    },
    check: ({ states }) =>
      contained(states, ({ x, y }) => Math.abs(x) < 80 && y > 0, [1, 10], junk.length / 100),
  };
}

/** 3,000 darts of two triangles each fall from as high as 340. */
export function compounds() {
  const shape = [1, -1].map((side) =>
    hull([
      [-side, 0],
      [side / 2, 1],
      [0, 2],
    ]),
  );
  const darts = table(20, 150, (column, row) => ({
    shape,
    x: 2 * column - 19 + (row % 2 ? -0.25 : 0.25),
    y: 5.575 + 2.25 * row,
    friction: 0.5,
  }));
  const ground = { type: 'static', shape: segment([-800, -80], [800, -80]) };
  return {
    ...fromFirstStep(500),
    bodies: [tiledBin(40, 100), ground, ...darts],
    check: ({ states }) => contained(states, ({ x, y }) => Math.abs(x) < 40 && y > -1.5, [10, 70]),
  };
}
