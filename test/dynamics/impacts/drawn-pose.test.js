// The interpolated pose follows a body through its impacts within the step.
import { describe, expect, it } from 'vitest';
import { Circle } from 'carom';
import { addBall, addBox, addRoom, addWall, makeWorld, seeded } from '../rigs.js';

const FRAMES = 20;

/** Calls `draw` in each frame of slow motion, with the time that the frame shows. */
function slowMotion(world, steps, draw) {
  world.advance(world.timeStep);
  for (let frame = 0; frame < steps * FRAMES; frame++) {
    draw((frame * world.timeStep) / FRAMES);
    world.advance(world.timeStep / FRAMES);
  }
}

const drawnX = (body) => body.getInterpolatedTransform().position[0];

/** Where a point that has run `distance` from the middle is, between mirrors at ±`half`. */
function folded(distance, half) {
  const phase = (((distance + half) % (4 * half)) + 4 * half) % (4 * half);
  return half - Math.abs(phase - 2 * half);
}

/** A bullet that turns at x = 0.5, half way through the first step, and is back at the origin when that ends. */
function shootAtWall(options) {
  const world = makeWorld();
  addWall(world, 1, 10, [1.1, 0]);
  const bullet = addBall(world, 0.1, [0, 0], { velocity: [60, 0], restitution: 1, bullet: true, ...options });
  return { world, bullet };
}

/** The same, drawn at the instant of its impact. */
function drawAtWall() {
  const { world, bullet } = shootAtWall();
  world.advance(1.5 * world.timeStep);
  expect(drawnX(bullet)).toBeCloseTo(0.5, 3);
  return { world, bullet };
}

describe('the drawn pose', () => {
  it('reaches a wall and turns there, by either call', () => {
    const { world, bullet } = shootAtWall();
    const out = new Float64Array(3);
    slowMotion(world, 2, (time) => {
      world.readTransforms([bullet], out, { interpolate: true });
      expect(drawnX(bullet)).toBeCloseTo(0.5 - Math.abs(60 * time - 0.5), 3);
      expect(out[0]).toBe(drawnX(bullet));
    });
  });

  it.each([1, 2, 3, 4, 5])('follows several bounces in a step, for many bodies (seed %d)', (seed) => {
    const random = seeded(seed);
    const world = makeWorld();
    addRoom(world, 1.2, 1);
    const shots = Array.from({ length: 10 }, () => {
      const velocity = [random(-300, 300), random(-300, 300)];
      return [addBall(world, 0.1, [0, 0], { velocity, restitution: 1, group: -1 }), velocity];
    });
    slowMotion(world, 3, (time) => {
      for (const [ball, velocity] of shots) {
        const { position } = ball.getInterpolatedTransform();
        for (const axis of [0, 1]) expect(position[axis]).toBeCloseTo(folded(velocity[axis] * time, 0.5), 2);
      }
    });
  });

  it('stays at the wall once a body has stopped there', () => {
    const { world, bullet } = shootAtWall({ stopAtImpact: true });
    slowMotion(world, 1, (time) => expect(drawnX(bullet)).toBeCloseTo(Math.min(60 * time, 0.5), 3));
  });

  it.each(['sleeping', 'hinged'])('leaves a %s bar still until it is struck', (kind) => {
    const world = makeWorld();
    const bar = addBox(world, 0.2, 2, [0.7, -0.8], { mass: 5 });
    if (kind === 'sleeping') bar.awake = false;
    else world.createJoint({ type: 'revolute', bodyA: world.createBody({ type: 'static' }), bodyB: bar });
    addBall(world, 0.1, [0, 0], { velocity: [60, 0], restitution: 0.5, bullet: true, mass: 0.2 });
    slowMotion(world, 1, (time) => {
      const share = Math.max((2 * time) / world.timeStep - 1, 0);
      expect(bar.rotation).toBeLessThan(-0.01);
      expect(bar.getInterpolatedTransform().rotation).toBeCloseTo(share * bar.rotation, 4);
    });
  });

  it('shows a teleport at once', () => {
    const { bullet } = drawAtWall();
    bullet.position = [-5, 0];
    expect(drawnX(bullet)).toBe(-5);
  });

  it('keeps to its path when the centre of mass moves', () => {
    const { bullet } = drawAtWall();
    bullet.addCollider(new Circle({ radius: 0.1, position: [-1, 0] }));
    expect(bullet.centerOfMass[0]).toBeCloseTo(-0.5, 3);
    expect(drawnX(bullet)).toBeCloseTo(0.5, 3);
  });

  it('leaves nothing of a removed body to the next one', () => {
    const { world, bullet } = drawAtWall();
    bullet.remove();
    expect(drawnX(bullet)).toBe(bullet.x);
    expect(drawnX(addBall(world, 0.1, [-5, 0]))).toBe(-5);
  });

  it.each(['checkpoint', 'snapshot'])('keeps nothing of the future after restoring a %s', (save) => {
    const { world, bullet } = shootAtWall();
    const saved = world[save]();
    world.advance(1.5 * world.timeStep);
    world.restore(saved, { keepClock: true });
    expect(drawnX(bullet)).toBe(0);
    world.step();
    expect(drawnX(bullet)).toBeCloseTo(0.5, 3);
  });
});
