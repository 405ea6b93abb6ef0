/** Small levels in which a machine of light parts bears a heavy load. Each has an outcome that theory gives. */
import { greatest, hingesClosed, near, noneMoved } from '../checks.js';
import { bin, box, circle, floor, GRAVITY, polar, table, times, weighing } from '../parts.js';
import { hypot } from '../trigonometry.js';
import { warmLevel, yieldingChecks } from './level.js';
import { bar, hinge, linksThrough, NO_CONTACT, NO_SELF_CONTACT } from './linkages.js';

const slider = (a, b, axis, settings) => ({ type: 'prismatic', a, b, at: [b.x, b.y], axis, ...settings });

/** A ram of 40 kg comes down with 2 kN on 53 crates of 250 g, laid like bricks. It must stall on top of them. */
export function press() {
  const [SIZE, COURSES] = [0.5, 7];
  const walls = bin(4.4, 8);
  const shape = box(SIZE, SIZE);
  const crates = times(COURSES, (course) => {
    const count = 8 - (course % 2);
    return times(count, (index) => ({
      shape,
      x: 0.53 * (index - (count - 1) / 2),
      y: SIZE * (course + 0.5),
    }));
  }).flat();
  const stalledAt = SIZE * COURSES + 0.25;
  const ram = weighing(40, { shape: box(4.3, 0.5), x: 0, y: stalledAt + 1 });
  const judge = (read, give) =>
    near("the ram's height", read(ram).y, stalledAt, give) ?? noneMoved(crates.map(read), SIZE / 2, give);
  return {
    ...warmLevel(480),
    sleep: false,
    bodies: [...walls, ...crates, ram],
    joints: [slider(walls[0], ram, [0, 1], { motor: { speed: -0.5, maxForce: 2000 } })],
    ...yieldingChecks(judge, { loose: 0.4, tight: 0.03 }),
  };
}

/** Atwood's machine: a lift of 50 kg and a counterweight of 54 hang from a chain of 52 links over a free pulley. */
export function hoist() {
  const [STEPS, LIFT_MASS, COUNTERWEIGHT_MASS, PULLEY_MASS] = [240, 50, 54, 6];
  const [HEIGHT, RADIUS, ARC_LINKS, SIDE_LINKS, LINK_LENGTH, MASS_A_METRE] = [12, 1.2, 12, 20, 0.3, 2];
  const thickness = 0.1;
  const drop = SIDE_LINKS * LINK_LENGTH;
  const arc = times(ARC_LINKS + 1, (index) => polar(RADIUS, (Math.PI * index) / ARC_LINKS));
  const side = (x) => times(SIDE_LINKS, (index) => [x, -LINK_LENGTH * (index + 1)]);
  const points = [...side(RADIUS).reverse(), ...arc, ...side(-RADIUS)].map(([x, y]) => [x, HEIGHT + y]);

  // The links around the pulley are chords, and touch it at their middles.
  const [pitchRadius] = polar(RADIUS, Math.PI / (2 * ARC_LINKS));
  const ground = floor(20);
  const pulley = weighing(PULLEY_MASS, { shape: circle(pitchRadius - thickness / 2), x: 0, y: HEIGHT });
  const weight = { shape: box(1, 1), y: HEIGHT - drop - 0.5, filter: NO_SELF_CONTACT };
  const counterweight = weighing(COUNTERWEIGHT_MASS, { ...weight, x: RADIUS });
  const lift = weighing(LIFT_MASS, { ...weight, x: -RADIUS });
  const link = { thickness, density: MASS_A_METRE / thickness, filter: NO_SELF_CONTACT };
  const links = linksThrough(points, link, { first: counterweight, last: lift });
  const joints = [hinge(ground, pulley, [0, HEIGHT]), ...links.joints];

  // The chain that has run over adds to the imbalance: mass · x'' = g · (imbalance + 2 · MASS_A_METRE · x).
  const mass =
    LIFT_MASS + COUNTERWEIGHT_MASS + PULLEY_MASS / 2 + MASS_A_METRE * (2 * drop + Math.PI * RADIUS);
  const rate = Math.sqrt((2 * MASS_A_METRE * -GRAVITY[1]) / mass);
  const travel =
    ((COUNTERWEIGHT_MASS - LIFT_MASS) / (2 * MASS_A_METRE)) * (Math.cosh((rate * STEPS) / 60) - 1);

  function judge(read, give) {
    const [up, down] = [read(lift).y - weight.y, weight.y - read(counterweight).y];
    return (
      near("the chain's length", down - up, 0, give) ??
      near('travel', (up + down) / 2, travel, 8 * give) ??
      hingesClosed(joints, read, give / 4)
    );
  }
  return {
    ...warmLevel(STEPS),
    bodies: [ground, pulley, ...links.bodies, counterweight, lift],
    joints,
    ...yieldingChecks(judge, { loose: 1, tight: 0.05 }),
  };
}

/** A screw draws the feet of a three-stage scissor lift together, and raises 24 crates by a height that geometry fixes. */
export function scissors() {
  const [STAGES, BASE, WIDTH, RISE, STROKE] = [3, 0.5, 2.6, 1.5, 0.8];
  const ground = floor(40);
  const corner = (side, level) => [side * WIDTH, BASE + level * RISE];
  const arm = { thickness: 0.15, density: 30, filter: NO_CONTACT };
  // Each stage's arms are listed by the side on which they start.
  const stages = times(STAGES, (level) =>
    [0, 1].map((side) => bar(corner(side, level), corner(1 - side, level + 1), arm)),
  );
  const shoe = ([x, y]) => weighing(20, { shape: box(0.4, 0.2), x, y, filter: NO_CONTACT });
  const [foot, head] = [shoe(corner(1, 0)), shoe(corner(1, STAGES))];
  const deckHeight = BASE + STAGES * RISE;
  const rails = [-1, 1].map((side) => box(0.1, 1.8, 1.35 * side, 1));
  const deck = { shape: [box(3.6, 0.2), ...rails], x: 1, y: deckHeight, density: 20 };
  const shape = box(0.4, 0.4);
  const crates = table(6, 4, (column, row) =>
    weighing(2, { shape, x: 0.42 * column - 0.05, y: deckHeight + 0.3 + 0.4 * row }),
  );

  const endsBelow = [[ground, foot], ...stages.map((arms) => arms.toReversed())];
  const endsAbove = [...stages, [deck, head]];
  const joints = [
    ...stages.map(([a, b]) => hinge(a, b, [a.x, a.y])),
    ...table(STAGES + 1, 2, (level, side) =>
      hinge(endsBelow[level][side], endsAbove[level][side], corner(side, level)),
    ),
    slider(ground, foot, [1, 0], { limit: [-STROKE, 0], motor: { speed: -0.12, maxForce: 20000 } }),
    slider(deck, head, [1, 0]),
  ];

  const lifted = STAGES * (Math.sqrt(hypot(WIDTH, RISE) ** 2 - (WIDTH - STROKE) ** 2) - RISE);
  function judge(read, give) {
    const strayed = greatest(crates.map(read), ({ y, start }) => Math.abs(y - start.y - lifted));
    return near("the crates' height", strayed, 0, give) ?? hingesClosed(joints, read, give / 4);
  }
  return {
    ...warmLevel(540),
    bodies: [ground, ...stages.flat(), foot, head, deck, ...crates],
    joints,
    ...yieldingChecks(judge, { loose: 0.5, tight: 0.03 }),
  };
}
