/** Small levels in which one vehicle crosses rough ground. */
import { within } from '../checks.js';
import { box, chain, circle, floor, polar, table, times } from '../parts.js';
import { sin } from '../trigonometry.js';
import { levelRandom, warmLevel } from './level.js';
import { hinge, levelSpan, linksThrough, NO_CONTACT, NO_SELF_CONTACT } from './linkages.js';

/** The road is flat at the start and on both sides of the bridge. */
const roadHeight = (x) => (x <= 5 || (x > 20 && x < 36) ? 0 : 0.5 * sin((Math.PI * x) / 4));

/** A stretch of road, from right to left so that its solid side is the top. */
const road = (left, right) =>
  chain(times(2 * (right - left) + 1, (index) => [right - index / 2, roadHeight(right - index / 2)]));

/** A lorry carries 12 loose crates over humps and a bridge of 15 hinged planks. */
export function lorry() {
  const ground = { type: 'static', shape: [road(-10.5, 21), road(35, 184.5)], friction: 1 };
  const plank = { thickness: 0.2, density: 8, friction: 1 };
  const bridge = linksThrough(levelSpan(15, 20.5, -0.1), plank, { first: ground, last: ground });
  const [bed, tailboard, cab] = [box(5, 0.4), box(0.2, 1.6, -2.4, 1), box(1, 1.6, 2, 1)];
  const chassis = { shape: [bed, tailboard, cab], x: 0, y: 1.2, density: 12 };
  const wheels = [-1.8, 1.8].map((x) => ({ shape: circle(0.6), x, y: 0.6, density: 6, friction: 1.2 }));
  const axles = wheels.map((wheel) => ({
    type: 'wheel',
    a: chassis,
    b: wheel,
    at: [wheel.x, wheel.y],
    axis: [0, 1],
    limit: [-0.2, 0.2],
    spring: { frequency: 9, dampingRatio: 0.8 },
    motor: { speed: -8, maxTorque: 400 },
  }));
  const shape = box(0.5, 0.5);
  const crates = table(6, 2, (column, row) => ({ shape, x: 0.6 * column - 1.9, y: 1.7 + 0.55 * row }));
  return {
    ...warmLevel(800),
    bodies: [ground, ...bridge.bodies, chassis, ...wheels, ...crates],
    joints: [...bridge.joints, ...axles],
    check({ read }) {
      const { x } = read(chassis);
      const aboard = crates.filter((crate) => Math.abs(read(crate).x - x) < 3);
      return within('travel', x, 25, 80) ?? within('crates aboard', aboard.length, 6, 12);
    },
  };
}

const AXLE_HEIGHT = 0.7;
const WHEELBASE = 3.6;
const TRACK_RADIUS = 0.6;
const TRACK_LINKS = 24;

/** Where a link of the track begins, anticlockwise from under the rear axle. The top half mirrors the bottom. */
function trackPoint(link) {
  const HALF = TRACK_LINKS / 2;
  const along = ((WHEELBASE + Math.PI * TRACK_RADIUS) * (link % HALF)) / HALF;
  const [dx, dy] = polar(TRACK_RADIUS, Math.max(0, along - WHEELBASE) / TRACK_RADIUS - Math.PI / 2);
  const side = link % TRACK_LINKS < HALF ? 1 : -1;
  return [side * (Math.min(along, WHEELBASE) - WHEELBASE / 2 + dx), AXLE_HEIGHT + side * dy];
}

/** Three driven wheels inside a closed track of 24 links take a tank across 30 stones. */
export function tank() {
  const random = levelRandom(2);
  const hull = { shape: box(WHEELBASE, 0.4, 0, 0.1), x: 0, y: AXLE_HEIGHT, density: 20, filter: NO_CONTACT };
  const wheel = { shape: circle(0.5), y: AXLE_HEIGHT, density: 5, friction: 2 };
  const wheels = [-1, 0, 1].map((place) => ({ ...wheel, x: (place * WHEELBASE) / 2 }));
  const motor = { speed: -4, maxTorque: 300 };
  const axles = wheels.map((body) => hinge(hull, body, [body.x, body.y], { motor }));
  const link = { thickness: 0.16, density: 8, friction: 1, filter: NO_SELF_CONTACT };
  const track = linksThrough(times(TRACK_LINKS + 1, trackPoint), link);
  const closingPin = hinge(track.bodies.at(-1), track.bodies[0], trackPoint(0));
  const stones = times(30, (index) => {
    const size = random(0.15, 0.4);
    return { shape: box(size, size), x: 5 + 0.6 * index, y: 0.3 };
  });
  return {
    ...warmLevel(600),
    bodies: [floor(400), hull, ...wheels, ...track.bodies, ...stones],
    joints: [...axles, ...track.joints, closingPin],
    check: ({ read }) => within('travel', read(hull).x, 5, 30),
  };
}
