import { describe, expect, it, vi } from 'vitest';
import { addBall, addBox, addFloor, makeWorld, run } from './rigs.js';

const NAMES = [
  'contactBegin',
  'contactEnd',
  'sleep',
  'wake',
  'bodyAdded',
  'bodyRemoved',
  'beforeStep',
  'afterStep',
];

function buildGame() {
  const world = makeWorld(10);
  addFloor(world);
  const crates = [0, 1, 2].map((i) => addBox(world, 1, 1, [5, 0.5 + i]));
  const ball = addBall(world, 0.2, [0, 1], { restitution: 0.9, velocity: [0, -9] });
  const log = [];
  for (const name of NAMES) world.on(name, () => log.push(name));
  crates[0].on('contactBegin', () => log.push('crate'));
  return { world, crates, ball, log };
}

/** Shoots at the crates, and returns how far the top one went. */
function shoot({ world, crates }) {
  addBall(world, 0.3, [0, 2.5], { velocity: [40, 0], density: 10 });
  crates[0].remove();
  world.gravity = [0, -3];
  world.advance(0.031);
  run(world, 1);
  return crates[2].x - 5;
}

describe('a speculation', () => {
  it('returns what really would happen, and leaves the game as its twin', () => {
    const [game, twin, third] = [buildGame(), buildGame(), buildGame()];
    for (let frame = 0; frame < 12; frame++) {
      for (const { world } of [game, twin, third]) world.advance(0.021);
      game.world.speculate(() => shoot(game));
      expect(game.ball.getInterpolatedTransform()).toEqual(twin.ball.getInterpolatedTransform());
      expect(game.world.snapshot()).toEqual(twin.world.snapshot());
    }
    expect(game.world.speculate(() => shoot(game))).toBe(shoot(third));
    for (const { world } of [game, twin]) run(world, 3);
    expect([game.log, game.world.hash()]).toEqual([twin.log, twin.world.hash()]);
    expect(game.world.bodies.slice(1, 4)).toEqual(game.crates);
  });

  it('puts all back if it throws', () => {
    const game = buildGame();
    const { world, log } = game;
    const hash = world.hash();
    const attempt = () => {
      shoot(game);
      world.shouldCollide = () => false;
      throw new Error('no shot');
    };
    expect(() => world.speculate(attempt)).toThrow('no shot');
    expect([world.hash(), world.shouldCollide, log]).toEqual([hash, undefined, []]);
    world.step();
    expect(log).toContain('afterStep');
  });

  it('is heard by the handlers that it adds, which end with it', () => {
    const { world, ball } = buildGame();
    const [outer, inner] = [vi.fn(), vi.fn()];
    world.speculate(() => {
      world.on('afterStep', outer);
      world.speculate(() => {
        ball.on('contactBegin', inner);
        run(world, 0.5);
      });
      world.step();
    });
    run(world, 0.5);
    expect([outer, inner].map(({ mock }) => mock.calls.length)).toEqual([1, 1]);
  });

  it('leaves the game a handler that it has removed', () => {
    const { world } = buildGame();
    const handler = vi.fn();
    const unsubscribe = world.on('afterStep', handler);
    world.speculate(unsubscribe);
    world.step();
    unsubscribe();
    world.step();
    expect(handler).toHaveBeenCalledTimes(1);
  });

  it('obeys shouldCollide', () => {
    const { world, ball } = buildGame();
    world.shouldCollide = (_, b) => b.body !== ball;
    expect(world.speculate(() => (run(world, 0.5), ball.y))).toBeLessThan(-4);
  });

  it('is silent inside a handler of bodyAdded, and refused inside a step', () => {
    const game = buildGame();
    const { world, log } = game;
    world.on('bodyAdded', () => world.speculate(() => shoot(game)));
    world.createBody();
    expect(log).toEqual(['bodyAdded']);
    world.on('afterStep', () => world.speculate(() => 0));
    expect(() => world.step()).toThrow(/speculate cannot be called from inside a step/);
    expect(() => world.speculate(3)).toThrow(/fn must be a function/);
  });
});
