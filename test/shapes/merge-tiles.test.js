import { runInNewContext } from 'node:vm';
import { mergeTiles } from 'carom';
import { expect, test } from 'vitest';
import { seeded } from '../reference-geometry.js';

const boxes = (rectangles) => rectangles.map((rectangle) => Object.values(rectangle.getAABB()).flat());

test('random grids are covered exactly, as rows and flat', () => {
  const random = seeded(1);
  for (let trial = 0; trial < 100; trial++) {
    const [width, height, share] = [random.pick([1, 2, 7, 16]), random.pick([1, 3, 12]), random()];
    const grid = Array.from({ length: height }, () =>
      Array.from({ length: width }, () => +(random() < share)),
    );
    const found = boxes(mergeTiles(grid, { tileSize: [8, 4] }));
    const covered = grid.map((row) => row.map(() => 0));
    for (const [left, top, right, bottom] of found)
      for (let y = top / 4; y < bottom / 4; y++) for (let x = left / 8; x < right / 8; x++) covered[y][x]++;
    expect(covered).toEqual(grid);
    expect(boxes(mergeTiles(new Int8Array(grid.flat()), { tileSize: { x: 8, y: 4 }, width }))).toEqual(found);
  }
});

test.each([
  ['a block', 1, ['###', '###']],
  ['a room', 4, ['####', '#..#', '#..#', '####']],
  ['a floor with two pillars', 3, ['.#.#.', '.#.#.', '#####']],
  ['a wall with two ledges', 3, ['#..', '###', '#..', '###', '#..']],
])('%s takes %i rectangles', (_, count, rows) => {
  expect(mergeTiles(rows, { isSolid: (cell) => cell === '#' })).toHaveLength(count);
});

test('0 and -1 are empty unless isSolid says otherwise', () => {
  const grid = [[-1, 0, 5]];
  expect(boxes(mergeTiles(grid, { tileSize: 16 }))).toEqual([[32, 0, 48, 16]]);
  expect(boxes(mergeTiles(grid, { isSolid: (tile) => tile >= 0 }))).toEqual([[1, 0, 3, 1]]);
  expect(boxes(mergeTiles(grid, { isSolid: (_, column, row) => column === row }))).toEqual([[0, 0, 1, 1]]);
});

test('takes split CSV text, empty grids and typed arrays of another realm', () => {
  const rows = '1,0,\r\n1,-1\r\n'.split('\n').map((line) => line.split(','));
  expect(boxes(mergeTiles(rows))).toEqual([[0, 0, 1, 2]]);
  expect([mergeTiles([]), mergeTiles([[]]), mergeTiles([], { width: 3 })]).toEqual([[], [], []]);
  expect(boxes(mergeTiles(runInNewContext('new Uint8Array([0, 1])'), { width: 1 }))).toEqual([[0, 1, 1, 2]]);
});

test.each([
  [/grid must be .* width/, [1, 0], {}],
  [/grid must be/, null, {}],
  [/multiple of width, 2, but is 3/, [1, 0, 1], { width: 2 }],
  [/width must be an integer/, [1], { width: 0 }],
  [/tileSize/, [[1]], { tileSize: [1, -1] }],
  [/isSolid must be a function/, [[1]], { isSolid: 1 }],
  [/column 1 of row 0 must be a number/, [[1, { index: 3 }]], {}],
])('bad input throws %s', (message, grid, options) => {
  expect(() => mergeTiles(grid, options)).toThrow(message);
});
