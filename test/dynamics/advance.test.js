import { describe, expect, it } from 'vitest';
import { addBall, makeWorld, seeded } from './rigs.js';

const even = (rate) => Array(2 * rate).fill(1 / rate);

function uneven() {
  const random = seeded(3);
  const weights = Array.from({ length: 100 }, () => random(0.05, 1));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => (2 * weight) / total);
}

describe('advancing by frames', () => {
  it.each([
    ['1/30 s', even(30)],
    ['1/60 s', even(60)],
    ['1/144 s', even(144)],
    ['uneven length', uneven()],
  ])('of %s gives the same bits as 120 plain steps', (_, frames) => {
    const [fed, stepped] = [makeWorld(), makeWorld()];
    const [body, twin] = [fed, stepped].map((world) => addBall(world, 0.5, [0, 0], { velocity: [240, 0] }));
    expect(frames.reduce((steps, frame) => steps + fed.advance(frame), 0)).toBe(120);
    for (let i = 0; i < 120; i++) stepped.step();
    expect(fed.stepCount).toBe(120);
    expect(body.x).toBe(480);
    expect(body.position).toEqual(twin.position);
  });

  it('drops the steps beyond the most allowed, and keeps the fraction', () => {
    const world = makeWorld(0, { maxStepsPerAdvance: 3 });
    expect(world.advance(100.25 / 60)).toBe(3);
    expect(world.alpha).toBeCloseTo(0.25, 9);
    expect(world.advance(0)).toBe(0);
  });
});

describe('the interpolated transform', () => {
  it('trails steady motion by exactly one step, whatever the frames', () => {
    const world = makeWorld();
    const body = addBall(world, 0.5, [0, 0], { velocity: [6, -3], angularVelocity: 300 });
    world.advance(1 / 60);
    let time = 0;
    for (const frame of uneven()) {
      world.advance(frame);
      time += frame;
      const { position, rotation } = body.getInterpolatedTransform();
      expect(position[0]).toBeCloseTo(6 * time, 9);
      expect(position[1]).toBeCloseTo(-3 * time, 9);
      expect(rotation).toBeCloseTo(300 * time, 8);
    }
  });

  it('does not smear a teleport', () => {
    const world = makeWorld();
    const body = addBall(world, 0.5, [0, 0], { velocity: [6, 0] });
    world.advance(1.5 / 60);
    body.position = [100, 7];
    expect(body.getInterpolatedTransform().position).toEqual([100, 7]);
  });
});
