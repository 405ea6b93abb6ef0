import { execFileSync } from 'node:child_process';
import * as core from 'carom/core';
import { toScene } from 'carom/scene';
import { Terrain } from 'carom/terrain';
import { describe, expect, test, vi } from 'vitest';

const { Circle, enableFluids, hash, World } = core;
const shape = new Circle({ radius: 1 });

const NAMES_FALLBACK =
  "Import { jsFallback } from 'carom/core', and call new World({ fallback: jsFallback })";

describe('where WebAssembly is refused', () => {
  /** Drops a ball in a new process. Each world reports its back end and its hash, or its error. */
  function dropBalls(setUp) {
    const program = `
      ${setUp};
      const { Circle, hash, jsFallback, World } = await import('${new URL('../../dist/core.js', import.meta.url)}');
      for (const options of [{}, { fallback: jsFallback }, {}]) {
        try {
          const world = new World(options);
          world.createBody({ shape: new Circle({ radius: 1 }) });
          world.step();
          console.log(world.backend, hash(world));
        } catch (error) {
          console.log(error.message);
        }
      }`;
    const output = execFileSync(process.execPath, ['--input-type=module', '-e', program], {
      encoding: 'utf8',
    });
    return output.trim().split('\n');
  }

  test.each([
    ['it is missing', 'delete globalThis.WebAssembly', /missing or forbidden/],
    [
      'it is forbidden',
      'WebAssembly.Module = function () { throw new WebAssembly.CompileError(); }',
      /forbidden/,
    ],
    [
      'it gets no memory',
      'WebAssembly.Memory = function () { throw new RangeError(); }',
      /refused .* a memory/,
    ],
  ])('because %s, a world says what to import, and with that it runs', (_, setUp, cause) => {
    const world = new World();
    world.createBody({ shape });
    world.step();
    const [before, withFallback, after] = dropBalls(setUp);
    expect(before).toMatch(cause);
    expect(before).toContain(NAMES_FALLBACK);
    expect(withFallback).toBe(`js ${hash(world)}`);
    expect(after).toBe(before);
  });
});

test("backend 'js' needs the fallback, and nothing else will do for that", () => {
  expect(() => new World({ backend: 'js' })).toThrow(NAMES_FALLBACK);
  for (const fallback of [true, null, 'js', {}])
    expect(() => new World({ fallback })).toThrow(/fallback must be jsFallback/);
  expect(new World({ fallback: core.jsFallback }).backend).toBe('simd');
});

test('a fluid is refused, with nothing changed, until fluids are enabled', () => {
  const world = new World();
  const body = world.createBody({ shape, sensor: true });
  const fluid = { density: 1 };
  const ways = [
    () => world.createBody({ shape, sensor: true, fluid }),
    () => world.createBody({ colliders: [{ shape }, { shape, sensor: true, fluid }] }),
    () => body.addCollider(shape, { sensor: true, fluid }),
    () => (body.colliders[0].fluid = fluid),
    () => core.predict(world, { shape, sensor: true, fluid }),
  ];
  const before = hash(world);
  for (const way of ways) expect(way).toThrow("Import { enableFluids } from 'carom/core'");
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  body.fluid = fluid;
  expect(warn.mock.calls.join()).toMatch(/enableFluids/);
  warn.mockRestore();
  expect(hash(world)).toBe(before);

  enableFluids(world);
  for (const way of ways) way();
  expect(body.fluid.density).toBe(1);
});

test('the optional methods of a body and a collider name their functions', () => {
  const body = new World().createBody({ shape, sensor: true });
  expect(() => body.split([0, 0], [0, 1])).toThrow("Import { splitBody } from 'carom/core'");
  expect(() => body.colliders[0].getOverlaps()).toThrow("Import { getOverlaps } from 'carom/core'");
});

test('each function refuses a wrong first argument by name', () => {
  const others =
    /^([A-Z].*|createChain|debugDraw|decomposePolygon|jsFallback|mergeTiles|regular.*|splitShape)$/;
  const subjects = { splitBody: 'body must be a Body', getOverlaps: 'sensor must be a Collider' };
  const names = Object.keys(core).filter((name) => !others.test(name));
  expect(names).toContain('castRay');
  for (const name of names)
    expect(() => core[name]([0, 0], [1, 0], 1), name).toThrow(subjects[name] ?? 'world must be a World');
});

test('restoreCheckpoint refuses bytes', () => {
  const world = new World();
  expect(() => core.restoreCheckpoint(world, core.snapshot(world))).toThrow('saved must be a Checkpoint');
});

test('terrain and scenes say which world they take', () => {
  expect(() => new Terrain(new World(), [])).toThrow("world must be a World of 'carom'");
  expect(() => toScene(new World())).toThrow("world must be a World of 'carom'");
});
