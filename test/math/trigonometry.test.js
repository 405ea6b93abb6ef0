import { expect, test } from 'vitest';
import { atan2, cos, sin } from '../../src/math/trigonometry.ts';
import { seeded } from '../reference-geometry.js';

test("sine, cosine and arctangent agree with the engine's to rounding", () => {
  const random = seeded(1);
  let worstSine = 0;
  let worstAngle = 0;
  for (let i = 0; i < 50_000; i++) {
    const angle = random.between(-1, 1) * random.pick([1e-3, 1, 7, 1e3, 1e7]);
    worstSine = Math.max(
      worstSine,
      Math.abs(sin(angle) - Math.sin(angle)),
      Math.abs(cos(angle) - Math.cos(angle)),
    );
    const [x, y] = [random.between(-1, 1), angle];
    worstAngle = Math.max(worstAngle, Math.abs(atan2(y, x) / Math.atan2(y, x) - 1));
  }
  expect(worstSine).toBeLessThanOrEqual(Number.EPSILON);
  expect(worstAngle).toBeLessThanOrEqual(3 * Number.EPSILON);
});

test('right angles are exact, with no negative zero', () => {
  for (let k = -100; k <= 100; k++) {
    expect([cos((k * Math.PI) / 2), sin((k * Math.PI) / 2)]).toEqual(
      [
        [1, 0],
        [0, 1],
        [-1, 0],
        [0, -1],
      ][k & 3],
    );
  }
  expect([atan2(0, 1), atan2(1, 1), atan2(1, 0), atan2(0, -1), atan2(-1, 0)]).toEqual(
    [0, 0.25, 0.5, 1, -0.5].map((share) => share * Math.PI),
  );
});

test('huge angles still give a rotation', () => {
  for (const angle of [1e9 + 0.3, -1e12, 1e18, 1e300])
    expect(Math.hypot(sin(angle), cos(angle))).toBeCloseTo(1, 14);
  expect(sin(1e9 + 0.3)).toBeCloseTo(Math.sin(1e9 + 0.3), 6);
});
