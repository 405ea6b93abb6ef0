/** Single calls with no world, timed with the `benchmark` package. */
import Benchmark from 'benchmark';
import SAT from 'sat';
import * as carom from '../../dist/index.js';
import { figure } from '../harness/markdown.js';
import { median } from '../scenes/checks.js';
import { polar, polygon, seededRandom, times } from '../scenes/parts.js';

const { overlaps, Polygon, Rectangle, ShapeIndex, sweepShape } = carom;

const PAIRS = 1000;
const ROUNDS = 3;

/** Nanoseconds a call, for batches of `calls` calls each. The batches take turns, and the median round counts. */
function timeBatches(batches, calls) {
  const settings = { minTime: 0.02, maxTime: 0.15 };
  const rounds = times(ROUNDS, () => batches.map((batch) => new Benchmark(batch, settings).run().stats.mean));
  return batches.map((_, index) => (1e9 * median(rounds.map((round) => round[index]))) / calls);
}

const OCTAGON = polygon(8, 1).vertices;

const caromShapes = {
  box: (x, y) => new Rectangle({ width: 2, height: 2, position: [x, y] }),
  octagon: (x, y) => new Polygon({ vertices: OCTAGON, position: [x, y] }),
  count(pairs, motion, shift) {
    let count = 0;
    for (const { a, b, x } of pairs) {
      if (motion === 'moving') a.position = [x + shift, 0];
      if (motion === 'turning') a.rotation = x + shift;
      if (overlaps(a, b)) count++;
    }
    return count;
  },
};

const satShapes = {
  box: (x, y) => new SAT.Box(new SAT.Vector(x - 1, y - 1), 2, 2).toPolygon(),
  octagon(x, y) {
    const points = OCTAGON.map((vertex) => new SAT.Vector(...vertex));
    return new SAT.Polygon(new SAT.Vector(x, y), points);
  },
  count(pairs, motion, shift) {
    let count = 0;
    for (const { a, b, x } of pairs) {
      if (motion === 'moving') a.pos.x = x + shift;
      if (motion === 'turning') a.setAngle(x + shift);
      if (SAT.testPolygonPolygon(a, b)) count++;
    }
    return count;
  },
};

/** Tests 1,000 near pairs, as a broad phase would leave them: about half overlap. Returns how many do. */
function overlapBatch(library, kind, motion) {
  const random = seededRandom(13);
  const pairs = times(PAIRS, () => {
    const x = random(0, 100);
    return { x, a: library[kind](x, 0), b: library[kind](x + random(-2.5, 2.5), random(-2.5, 2.5)) };
  });
  let shift = 0;
  return () => library.count(pairs, motion, (shift = 0.1 - shift));
}

function overlapRow(title, kind, motion) {
  const batches = [caromShapes, satShapes].map((library) => overlapBatch(library, kind, motion));
  const row = { what: `\`overlaps\`, ${title}`, budget: 'ratio 2' };
  const [found, expected] = batches.map((batch) => batch());
  if (found !== expected)
    return { ...row, measured: `wrong, ${found} overlaps to sat's ${expected}`, isMet: false };
  const [ours, sat] = timeBatches(batches, PAIRS);
  const measured = `ratio ${figure(sat / ours)} (${figure(ours)} ns; sat ${figure(sat)})`;
  return { ...row, measured, isMet: sat / ours >= 2 };
}

function sweepRow() {
  const random = seededRandom(14);
  const place = () => [random(0, 100), random(0, 100)];
  const list = times(400, () => new Rectangle({ width: 1, height: 1, position: place() }));
  const sweeps = times(200, () => ({
    shape: new Rectangle({ width: 0.6, height: 0.2, position: place() }),
    translation: polar(10, random(0, 2 * Math.PI)),
  }));
  const batches = [list, new ShapeIndex(list)].map((targets) => () => {
    let total = 0;
    for (const { shape, translation } of sweeps)
      total += sweepShape(shape, translation, targets)?.fraction ?? 1;
    return total;
  });
  const what = '`sweepShape` among 400 boxes';
  if (batches[0]() !== batches[1]())
    return { what, measured: 'wrong, the list and the index differ', isMet: false };
  const [listed, indexed] = timeBatches(batches, sweeps.length);
  return { what, measured: `${figure(listed)} ns as a list, ${figure(indexed)} indexed` };
}

export function* standalone() {
  yield overlapRow('boxes', 'box', 'still');
  for (const motion of ['still', 'moving', 'turning'])
    yield overlapRow(`octagons ${motion}`, 'octagon', motion);
  yield sweepRow();
}
