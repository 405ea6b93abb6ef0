import { describe, expect, test } from 'vitest';
import { SweepAndPrune } from '../../src/broadphase/sweep-and-prune.js';
import { IntList } from '../../src/math/buffers.js';
import { ascending, layouts, query, seeded, touches } from './layouts.js';

/** Boxes for `2 * count` ids, of which every other one is awake. */
function createScene(layout, count, movingShare, random) {
  const boxes = new Float64Array(8 * count);
  for (let id = 0; id < 2 * count; id++) boxes.set(layout(random, id >> 1, count), 4 * id);
  const ids = Int32Array.from({ length: count }, (_, i) => 2 * (count - 1 - i));
  const moved = Uint8Array.from({ length: 2 * count }, () => random() < movingShare);
  return { ids, boxes, moved };
}

function findPairs(broadPhase, { ids, boxes, moved }) {
  const pairs = [];
  broadPhase.build(ids, ids.length, boxes, moved);
  broadPhase.findPairs({ addPair: (a, b) => pairs.push(Math.min(a, b) * 1e5 + Math.max(a, b)) });
  return pairs;
}

function testEveryPair({ ids, boxes, moved }) {
  const pairs = [];
  for (const a of ids) {
    const box = [...boxes.subarray(4 * a, 4 * a + 4)];
    for (const b of ids) if (a < b && moved[a] | moved[b] && touches(boxes, b, box)) pairs.push(a * 1e5 + b);
  }
  return pairs.sort(ascending);
}

const shared = new SweepAndPrune();

describe.each(Object.entries(layouts))('with %s', (_, layout) => {
  test('finds each touching pair with a mover exactly once', () => {
    const random = seeded(1);
    for (const count of [400, 0, 1, 2, 17, 50, 130]) {
      for (const movingShare of [1, 0.4, 0.02, 0]) {
        const scene = createScene(layout, count, movingShare, random);
        expect(findPairs(shared, scene).sort(ascending)).toEqual(testEveryPair(scene));
      }
    }
  });

  test('answers queries from current boxes as they move, grow and join', () => {
    const random = seeded(2);
    for (const [count, movingShare] of [
      [300, 1],
      [300, 0],
      [10, 1],
      [40, 1],
    ]) {
      const scene = createScene(layout, count, movingShare, random);
      const { boxes } = scene;
      const members = new Set(scene.ids);
      const randomBox = () => {
        const [minX, minY, maxX, maxY] = layout(random, Math.floor(random(0, count)), count);
        const reach = random() < 0.1 ? 30 : 0;
        return [minX - reach, minY, maxX, maxY + reach];
      };
      findPairs(shared, scene);
      for (let round = 0; round < 100; round++) {
        const box = round % 25 === 24 ? [-Infinity, -Infinity, Infinity, Infinity] : randomBox();
        expect(query(shared, box)).toEqual(
          [...members].filter((id) => touches(boxes, id, box)).sort(ascending),
        );
        const id = Math.floor(random(0, 2 * count));
        boxes.set(randomBox(), 4 * id);
        shared.update(id);
        members.add(id);
      }
    }
  });
});

test('gives pairs in an order that does not depend on earlier steps', () => {
  const scene = createScene(layouts['a square of discs'], 500, 0.7, seeded(3));
  findPairs(shared, createScene(layouts['clusters far apart'], 2000, 1, seeded(4)));
  shared.update(1);
  expect(findPairs(shared, scene)).toEqual(findPairs(new SweepAndPrune(), scene));
});

test.each([12, 300])('gives the pairs of %d boxes in an order that does not depend on their ids', (count) => {
  const random = seeded(6);
  const list = Array.from({ length: count }, (_, i) => layouts['tiles that touch exactly'](random, i, count));
  const orderWith = (idOf) => {
    const ids = Int32Array.from(list.keys(), idOf);
    const [boxes, moved, pairs] = [new Float64Array(4 * count), new Uint8Array(count), []];
    ids.forEach((id, i) => {
      boxes.set(list[i], 4 * id);
      moved[id] = i % 3;
    });
    shared.build(ids, count, boxes, moved);
    shared.findPairs({ addPair: (a, b) => pairs.push([ids.indexOf(a), ids.indexOf(b)]) });
    return pairs;
  };
  const pairs = orderWith((i) => i);
  expect(pairs.length).toBeGreaterThan(5);
  expect(orderWith((i) => (i * 7 + 5) % count)).toEqual(pairs);
});

test('pairs the other boxes as usual when some are infinite or NaN', () => {
  const scene = createScene(layouts['a square of discs'], 200, 1, seeded(5));
  scene.boxes.set([NaN, NaN, NaN, NaN], 0);
  scene.boxes.set([-Infinity, 2, Infinity, 3], 8);
  scene.boxes.set([1, -1e300, 2, 1e300], 16);
  expect(findPairs(shared, scene).sort(ascending)).toEqual(testEveryPair(scene));
});

test('appends to a list without disturbing what it holds', () => {
  const out = new IntList();
  out.push(0);
  const boxes = Float64Array.of(0, 0, 1, 1);
  shared.build(Int32Array.of(0), 1, boxes, Uint8Array.of(1));
  shared.query(boxes, 0, out);
  expect([...out.items.subarray(0, out.count)]).toEqual([0, 0]);
});
