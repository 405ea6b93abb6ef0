import { describe, expect, test } from 'vitest';
import { scenes } from '../../examples/index.js';
import { play, startScene } from '../../examples/support/scene.js';

function startPinball() {
  const run = play(startScene(scenes.pinball), 0.5);
  const hold = (buttons, seconds) => {
    for (const name of Object.keys(run.input)) run.input[name] = buttons.includes(name);
    play(run, seconds);
  };
  return { run, hold, ball: run.world.bodies.find(({ bullet }) => bullet) };
}

describe('pinball', () => {
  test('waits for the plunger, which throws the ball over the arch', () => {
    const { hold, ball } = startPinball();
    hold([], 3);
    expect(ball.y).toBeLessThan(1.5);
    hold(['down'], 1);
    hold([], 1.2);
    expect(ball.x).toBeLessThan(3);
    expect(ball.y).toBeGreaterThan(3);
  });

  test.each([
    ['left', -1],
    ['right', 1],
  ])('the %s flipper throws a ball up the table, and stops at its limit', (button, side) => {
    const { run, hold, ball } = startPinball();
    ball.position = [0.8 * side, 1.15];
    hold([], 0.1);
    hold([button], 0.15);
    expect(ball.y).toBeGreaterThan(2);
    const angles = run.world.joints.filter(({ type }) => type === 'revolute').map(({ angle }) => angle);
    expect(angles[(1 + side) / 2]).toBeCloseTo(-side, 1);
    expect(angles[(1 - side) / 2]).toBeCloseTo(0, 1);
  });

  test('a bumper scores, and sends the ball back faster than it came', () => {
    const { run, hold, ball } = startPinball();
    ball.position = [0.1, 7.1];
    ball.velocity = [0, -2];
    hold([], 0.1);
    expect(run.state.score).toBe(100);
    expect(ball.velocity[1]).toBeGreaterThan(4);
  });

  test('ends after three balls, which stay on the table, and starts again', () => {
    const { run, hold, ball } = startPinball();
    for (let second = 0; second < 180 && run.state.balls > 0; second++) {
      if (ball.x > 3 && ball.y < 2) hold(['down'], 1);
      hold([], 1);
      expect(Math.abs(ball.x - 0.25)).toBeLessThan(3.25);
    }
    expect(run.notice()).toMatch(/Game over/);
    expect(run.state.score).toBeGreaterThan(0);
    hold(['down'], 0.1);
    expect(run.readout()).toEqual({ Score: 0, Balls: 3 });
  });

  test('keeps the last score until a fresh press, though Down is held as the last ball drains', () => {
    const { run, hold, ball } = startPinball();
    Object.assign(run.state, { score: 450, balls: 1 });
    ball.position = [0, 0.5];
    hold(['down'], 2);
    hold([], 1);
    expect(run.readout()).toEqual({ Score: 450, Balls: 0 });
    hold(['down'], 0.1);
    expect(run.readout()).toEqual({ Score: 0, Balls: 3 });
  });
});
