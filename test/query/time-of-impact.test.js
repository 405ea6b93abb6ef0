import { Circle, Segment, timeOfImpact } from 'carom';
import { expect, test } from 'vitest';
import { closeTo } from '../close-to.js';
import {
  add,
  box,
  demand,
  outlineOf,
  pointOutline,
  anyShape,
  seeded,
  signedDistance,
  TRIALS,
} from '../reference-geometry.js';

const ball = (x, y) => new Circle({ radius: 1, position: [x, y] });

test('two balls meet where both have got to, however their motions are given', () => {
  const hit = { fraction: 0.5, point: [6, 0], normal: [-1, 0] };
  expect(timeOfImpact(ball(0, 0), [10, 0], ball(10, 0), { x: -6, y: 0 })).toEqual(hit);
  expect(timeOfImpact(ball(0, 0), { translation: [10, 0] }, ball(10, 0), { velocity: [-6, 0] })).toEqual(hit);
  expect(timeOfImpact(ball(0, 0), [10, 0], ball(3, 0), [10, 0])).toBe(null);
});

test('a bat that turns many times hits on its first pass', () => {
  const bat = new Segment({ from: [0, 0], to: [5, 0] });
  const { fraction, point } = timeOfImpact(bat, { rotation: 100 }, ball(0, 2), {});
  expect([fraction * 100, ...point]).toEqual(closeTo([Math.PI / 3, Math.sqrt(3) / 2, 1.5], 8));
});

test('a near miss on each of many turns is no hit', () => {
  expect(timeOfImpact(box(6, 8), { rotation: 300 }, ball(0, 6.000001), {})).toBe(null);
});

test('touching is a hit only if the shapes then press together, and overlap is a hit at 0', () => {
  const floor = box(20, 2, 0, -2);
  expect(timeOfImpact(box(2, 2), { rotation: 1 }, floor, {}).fraction).toBe(0);
  expect(timeOfImpact(box(2, 2), { rotation: 1, translation: [0, 5] }, floor, {})).toBe(null);
  expect(timeOfImpact(ball(0, 0), { rotation: -3, translation: [3, 0] }, floor, {})).toBe(null);
  expect(timeOfImpact(box(2, 3), { rotation: 1, translation: [0, 5] }, floor, {}).fraction).toBe(0);
});

test('random motions are clear until the hit, and touch there', () => {
  const random = seeded(1);
  let hits = 0;
  for (let i = 0; i < 300 * TRIALS; i++) {
    const shapes = [0, 1].map(() => anyShape(random, { spread: 3 }));
    const motions = shapes.map(({ position }) => ({
      translation: add([random.between(-2, 2), random.between(-2, 2)], position, -random()),
      rotation: random.pick([0, 1, 10]) * random.between(-1, 1),
    }));
    const hit = timeOfImpact(shapes[0], motions[0], shapes[1], motions[1]);
    const starts = shapes.map(({ position, rotation }) => ({ position, rotation }));
    const at = (time) =>
      shapes.map((shape, k) => {
        shape.position = add(starts[k].position, motions[k].translation, time);
        shape.rotation = starts[k].rotation + motions[k].rotation * time;
        return outlineOf(shape);
      });
    if (signedDistance(...at(0)) < -1e-9) {
      demand(hit?.fraction === 0, 'overlap', ...shapes);
      continue;
    }
    for (let k = 0; k <= 40; k++)
      demand(
        signedDistance(...at((k / 40) * (hit?.fraction ?? 1))) > -1e-6,
        'clear',
        starts,
        motions,
        ...shapes,
      );
    if (!hit) continue;
    hits++;
    for (const outline of at(hit.fraction))
      demand(
        Math.abs(signedDistance(outline, pointOutline(hit.point))) < 1e-6,
        'touch',
        starts,
        motions,
        ...shapes,
      );
  }
  expect(hits).toBeGreaterThan(50);
});
