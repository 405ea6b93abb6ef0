/** A seeded generator of numbers from `low` up to `high`. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  return (low = 0, high = 1) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return low + ((state >>> 0) / 2 ** 32) * (high - low);
  };
}

const sized = (x, y, width, height = width) => [x, y, x + width, y + height];

/** Ways to lay out `count` boxes. Each returns box `i` as [minX, minY, maxX, maxY]. */
export const layouts = {
  'a square of discs': (random, i, count) => sized(random(0, count ** 0.5), random(0, count ** 0.5), 0.6),
  'tiles that touch exactly': (random, i, count) =>
    sized(Math.floor(random(-1, 1) * count ** 0.5), Math.floor(random(-0.5, 0.5) * count ** 0.5), 1),
  'a tower': (random, i) => sized(random(0, 0.1), i + random(0, 0.1), 1),
  'a row': (random, i) => sized(i + random(0, 0.1), random(0, 0.1), 1),
  'a row on one long plank': (random, i, count) => (i ? sized(i + random(), 0, 1) : sized(0, -1, count, 1)),
  'sizes that differ a hundredfold': (random, i, count) => {
    const size = i % 2 ? 0.1 : 10;
    return sized(size * random(0, count ** 0.5), size * random(0, count ** 0.5), size);
  },
  'a few giants': (random, i, count) =>
    sized(random(0, count ** 0.5), random(0, count ** 0.5), 0.5, random() < 0.03 ? 1e6 : 0.5),
  'long thin boxes': (random, i, count) => {
    const [x, y] = [random(0, 6 * count ** 0.5), random(0, 6 * count ** 0.5)];
    return random() < 0.5 ? sized(x, y, random(1, 20), 0.1) : sized(x, y, 0.1, random(1, 20));
  },
  'one body a million units away': (random, i, count) =>
    i === 3 ? sized(1e6, -1e6, 1) : sized(random(0, count ** 0.5), random(0, count ** 0.5), 0.6),
  'clusters far apart': (random, i, count) => {
    const corner = [0, 3000, -1e8, 1e8, 1e12][i % 5];
    return sized(corner + random(0, count ** 0.5) / 2, -corner + random(0, count ** 0.5) / 2, 0.6);
  },
  // For unit boxes, the sweep's integer keys wrap around at odd multiples of 3 × 2²⁴.
  'clusters across the wrap of keys': (random, i, count) => {
    const corner = (i % 2 ? 1 : -1) * 3 * 2 ** 24 - count ** 0.5 / 4;
    return sized(
      corner + Math.floor(random(0, count ** 0.5) * 2) / 4,
      corner + Math.floor(random(0, count ** 0.5) * 2) / 4,
      1,
    );
  },
  'spacing that doubles': (random, i) => sized(2 ** (i % 900), random(0, 3), 1),
  points: (random) => sized(Math.floor(random(0, 20)), Math.floor(random(0, 20)), 0),
};

export function touches(boxes, id, [minX, minY, maxX, maxY]) {
  const at = 4 * id;
  return boxes[at] <= maxX && boxes[at + 2] >= minX && boxes[at + 1] <= maxY && boxes[at + 3] >= minY;
}

export const ascending = (a, b) => a - b;

/** What a cast that stands still finds in a tree for a box, in order of id. */
export function query(tree, [minX, minY, maxX, maxY]) {
  const ids = [];
  tree.cast({
    originX: (minX + maxX) / 2,
    originY: (minY + maxY) / 2,
    directionX: 0,
    directionY: 0,
    halfWidth: (maxX - minX) / 2,
    halfHeight: (maxY - minY) / 2,
    limit: 0,
    visit: (id) => ids.push(id),
  });
  return ids.sort(ascending);
}
