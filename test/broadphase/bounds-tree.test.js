import { describe, expect, test } from 'vitest';
import { BoundsTree } from '../../src/broadphase/bounds-tree.js';
import { ascending, layouts, query, seeded, touches } from './layouts.js';

const EVERYWHERE = [-1e300, -1e300, 1e300, 1e300];

function createTree(count, boxOf) {
  const tree = new BoundsTree();
  for (let id = 0; id < count; id++) tree.set(id, Float64Array.from(boxOf(id)), 0);
  return tree;
}

const createRow = (count) => createTree(count, (id) => [2 * id, 0, 2 * id + 1, 1]);

/** The ids that a cast visits, in order. By default it is an endless ray along a row. */
function visits(tree, options, onVisit) {
  const ids = [];
  const cast = { originX: -1, originY: 0.5, directionX: 1, directionY: 0, halfWidth: 0, halfHeight: 0 };
  tree.cast({
    ...cast,
    limit: Infinity,
    ...options,
    visit(id) {
      ids.push(id);
      onVisit?.(id, this);
    },
  });
  return ids;
}

/** Whether a finite cast meets a box grown by `margin`, by separating axes. */
function meets(cast, [minX, minY, maxX, maxY], margin) {
  const [pathX, pathY] = [(cast.directionX * cast.limit) / 2, (cast.directionY * cast.limit) / 2];
  const x = (minX - cast.originX + (maxX - cast.originX)) / 2 - pathX;
  const y = (minY - cast.originY + (maxY - cast.originY)) / 2 - pathY;
  const reachX = (maxX - minX) / 2 + cast.halfWidth + margin;
  const reachY = (maxY - minY) / 2 + cast.halfHeight + margin;
  return (
    Math.abs(x) <= reachX + Math.abs(pathX) &&
    Math.abs(y) <= reachY + Math.abs(pathY) &&
    Math.abs(x * pathY - y * pathX) <= reachX * Math.abs(pathY) + reachY * Math.abs(pathX)
  );
}

function depthOf(tree) {
  query(tree, [0, 0, 0, 0]);
  const { links } = tree.nodes;
  const below = (node) =>
    links[node] < 0 ? 0 : 1 + Math.max(below(links[node] & ~1), below(links[node] | 1));
  return below(1);
}

describe.each(Object.entries(layouts))('with %s', (_, layout) => {
  test('queries and casts agree with brute force as members come, go and move', () => {
    const count = 250;
    const random = seeded(1);
    const pick = (size) => Math.floor(random(0, size));
    const tree = new BoundsTree();
    const boxes = new Float64Array(4 * count);
    const boxOf = (id) => boxes.subarray(4 * id, 4 * id + 4);
    const members = new Set();

    for (let round = 0; round < 120; round++) {
      for (let changes = pick(round % 10 ? 8 : count); changes > 0; changes--) {
        const id = pick(count);
        if (random() < 0.3) {
          tree.delete(id);
          members.delete(id);
        } else {
          boxes.set(layout(random, id, count), 4 * id);
          tree.set(id, boxes, 4 * id);
          members.add(id);
        }
      }
      if (round % 7 === 6) {
        for (const id of members) {
          if (random() < 0.3) boxes.set(layout(random, id, count), 4 * id);
          tree.set(id, boxes, 4 * id);
        }
      }
      if (round === 65) {
        tree.clear();
        members.clear();
      }
      expect(tree.size).toBe(members.size);
      expect(tree.has(round * 3)).toBe(members.has(round * 3));

      const ids = [...members].sort(ascending);
      const box = layout(random, pick(count), count);
      expect(query(tree, box)).toEqual(expect.arrayContaining(ids.filter((id) => touches(boxes, id, box))));
      expect(query(tree, EVERYWHERE)).toEqual(ids);

      // Small whole numbers make grazes and ties common wherever the boxes lie on a grid.
      const [directionX, directionY, halfWidth, halfHeight] = [pick(7) - 3, pick(7) - 3, pick(2), pick(2)];
      const cast = {
        originX: box[0],
        originY: box[1],
        directionX,
        directionY,
        halfWidth,
        halfHeight,
        limit: pick(6),
      };
      const visited = visits(tree, cast);
      const margin = 1e-11 * (1 + Math.abs(box[0]) + Math.abs(box[1]));
      expect(ids.filter((id) => meets(cast, boxOf(id), 0) && !visited.includes(id))).toEqual([]);
      expect(ids.filter((id) => meets(cast, boxOf(id), margin) && visited.includes(id))).toEqual(
        visited.sort(ascending),
      );
    }
  });

  test('stays shallow when members arrive one at a time', () => {
    const random = seeded(2);
    const tree = new BoundsTree();
    for (let id = 0; id < 2000; id++) {
      tree.set(id, Float64Array.from(layout(random, id, 2000)), 0);
      query(tree, [0, 0, 0, 0]);
    }
    expect(depthOf(tree)).toBeLessThan(layout === layouts['spacing that doubles'] ? 75 : 30);
  });
});

test('stays shallow with thousands of identical boxes', () => {
  const tree = createTree(4096, () => [0, 0, 1, 1]);
  expect(depthOf(tree)).toBe(12);
  for (let id = 4096; id < 7000; id++) {
    tree.set(id, Float64Array.of(0, 0, 1, 1), 0);
    query(tree, [2, 2, 3, 3]);
  }
  expect(depthOf(tree)).toBeLessThan(30);
});

test('stays shallow, in the same memory, while members keep leapfrogging along a line', () => {
  const tree = createRow(500);
  for (let move = 500; move < 20_000; move++) {
    tree.set(move % 500, Float64Array.of(2 * move, 0, 2 * move + 1, 1), 0);
    query(tree, [0, 0, 0, 0]);
  }
  expect(depthOf(tree)).toBeLessThan(25);
  expect(tree.nodes.links.length).toBeLessThan(2500);
});

describe('a cast', () => {
  const all = [0, 1, 2, 3, 4, 5, 6, 7];

  test('goes nearest first, and no further than the limit that a visit sets', () => {
    const tree = createRow(8);
    expect(visits(tree, { originX: 20, directionX: -1 })).toEqual(all.toReversed());
    expect(visits(tree, {}, (id, cast) => (cast.limit = 5))).toEqual([0, 1, 2]);
    expect(visits(tree, { halfWidth: 9 }, (id, cast) => (cast.limit = -1))).toEqual([0]);
  });

  test.each([0, -0])('visits boxes along whose edge it runs, with a direction of (1, %d)', (directionY) => {
    for (const originY of [0, 1])
      expect(visits(createRow(8), { originX: 0, originY, directionY })).toEqual(all);
    expect(visits(createRow(8), { originY: 1.000001, directionY })).toEqual([]);
  });

  test('survives visits that cast again, and casts that throw', () => {
    const tree = createRow(8);
    const fail = () => {
      throw new Error('from a visit');
    };
    const visited = visits(tree, {}, () => {
      expect(() => visits(tree, { originX: 20, directionX: -1 }, fail)).toThrow('from a visit');
      expect(query(tree, EVERYWHERE)).toEqual(all);
    });
    expect(visited).toEqual(all);
  });

  test('skips members that a visit deletes, and visits the rest once', () => {
    const tree = createRow(8);
    const visited = visits(tree, {}, (id) => {
      tree.delete(id + 1);
      tree.set(100 + id, Float64Array.of(id, 5, id + 1, 6), 0);
      query(tree, EVERYWHERE);
    });
    expect(visited).toEqual([0, 2, 4, 6]);
    expect(query(tree, EVERYWHERE)).toEqual([0, 2, 4, 6, 100, 102, 104, 106]);
  });
});
