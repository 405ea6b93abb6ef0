import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { addBox, addFloor, makeWorld, run } from '../rigs.js';
import { hashAlone, makeGrowingWorld } from './growing-world.js';

it('a pile stands when solving it as one group takes more memory in mid-step', () => {
  const world = makeWorld(10);
  addFloor(world);
  const boxes = Array.from({ length: 1600 }, (_, i) => {
    const row = Math.floor(i / 40);
    return addBox(world, 1, 1, [(i % 40) + (row % 2) / 2 - 20, row + 0.5], { lockX: true });
  });
  run(world, 0.1);
  expect(boxes.at(-1).y).toBeCloseTo(39.5, 2);
});

describe('worlds that share a kernel', () => {
  it.each(['simd', 'js'])('run in turn as each does alone, while they grow (%s)', (backend) => {
    const rates = [0, 1, 12, 2, 5];
    const worlds = rates.map((rate) => makeGrowingWorld(rate, backend));
    for (let step = 0; step < 60; step++) for (const world of worlds) world.step();
    expect(worlds.map((world) => world.hash())).toEqual(rates.map((rate) => hashAlone(rate, 'simd')));
  });

  it('may be stepped from each other’s handlers', () => {
    const [outer, inner] = [makeGrowingWorld(2), makeGrowingWorld(3)];
    outer.on('beforeStep', () => inner.step());
    for (let step = 0; step < 60; step++) outer.step();
    expect([outer.hash(), inner.hash()]).toEqual([hashAlone(2), hashAlone(3)]);
  });
});

describe('the plain JavaScript kernel', () => {
  it.each([
    ['missing', 'delete globalThis.WebAssembly'],
    ['forbidden', 'WebAssembly.Module = function () { throw new WebAssembly.CompileError(); }'],
  ])('takes over with the same bits where WebAssembly is %s', (_, setUp) => {
    const program = `
      ${setUp};
      const { hashAlone, makeGrowingWorld } = await import('${new URL('growing-world.js', import.meta.url)}');
      console.log(makeGrowingWorld(0).backend, hashAlone(2));`;
    const output = execFileSync(process.execPath, ['--input-type=module', '-e', program], {
      encoding: 'utf8',
    });
    expect(output.trim()).toBe(`js ${hashAlone(2, 'simd')}`);
  });
});
