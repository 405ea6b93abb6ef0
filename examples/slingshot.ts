import { type Body, Circle, Rectangle, type Vec2, type World } from 'carom';
import { vec2 } from 'gl-matrix';
import { AMBER, CORAL, fade, IVORY, MINT, SKY, VIOLET } from './support/palette.js';
import type { Pen } from './support/pen.js';
import type { Scene } from './support/scene.js';
import { Sling } from './support/sling.js';

const SLING: Vec2 = [-10, 2];
const BIRD = { shape: new Circle({ radius: 0.3 }), mass: 2, restitution: 0.2, angularDamping: 2 };
const BIRDS = 3;
const AIM_STEPS = 240;
const MAX_SPEED = 20;
const LAST_CHANCE = 8; // how many seconds the last bird has, if things are still moving
const SHATTER_SPEED = 5; // glass that is met any faster lets the body through
const PIG = { radius: 0.35, health: 6, hitThreshold: 2 }; // the last two are impulses, in N s
const POND = { left: -6.5, right: -1.5, depth: 2, surface: -0.3 };

/** A rectangle by its middle, its underside and its size. */
function slab(x: number, bottom: number, width: number, height: number) {
  return { shape: new Rectangle({ width, height }), position: [x, bottom + height / 2] as Vec2 };
}

/** Returns the outline of the water. */
function createLand(world: World): Vec2[] {
  const { left, right, depth, surface } = POND;
  const middle = (left + right) / 2;
  const banks = [left - 12, left - 4, right + 4, right + 12].map((x) =>
    slab(x, -depth - 0.5, 8, depth + 0.5),
  );
  for (const part of [...banks, slab(middle, -depth - 0.5, right - left, 0.5)])
    world.createBody({ type: 'static', ...part });
  const water = slab(middle, -depth, right - left, depth + surface);
  const fluid = { density: 10, drag: 2 };
  world.createBody({ type: 'static', ...water, sensor: true, fluid, userData: { color: SKY } });
  world.createBody({ ...slab(middle, surface - 0.15, 2, 0.3), density: 5, userData: { color: AMBER } });
  return water.shape.setTransform({ position: water.position }).getVertices();
}

/** Storeys of two posts and a plank, with a pig in each. Returns the pigs. */
function createTower(world: World, x: number, storeys: ('wood' | 'glass')[]): Body[] {
  const wood = { density: 4, userData: { color: AMBER } };
  const glass = { density: 4, preSolve: true, userData: { color: IVORY } };
  return storeys.map((material, i) => {
    for (const side of [-1, 1])
      world.createBody({
        ...slab(x + 0.9 * side, 2 * i, 0.25, 1.75),
        ...(material === 'wood' ? wood : glass),
      });
    world.createBody({ ...slab(x, 2 * i + 1.75, 2.4, 0.25), ...wood });
    const { radius, hitThreshold } = PIG;
    const pig = { shape: new Circle({ radius }), mass: 1, hitThreshold, rollingResistance: 0.1 };
    return world.createBody({ ...pig, position: [x, 2 * i + radius], userData: { color: MINT } });
  });
}

/** The pouch goes half as far as the pointer, so that a finger does not hide it. */
const pouchAt = (pull: vec2 = [0, 0]) => vec2.scaleAndAdd([0, 0], SLING, pull, 0.5);

function drawSling(pen: Pen, pull?: vec2): void {
  const [x, y] = SLING;
  pen.line([x, 0], [x, y - 0.8], AMBER);
  for (const side of [-1, 1]) {
    const tip: Vec2 = [x + 0.45 * side, y + 0.2];
    pen.line([x, y - 0.8], tip, AMBER);
    pen.line(tip, pouchAt(pull), IVORY);
  }
}

export default {
  title: 'Slingshot',
  summary: 'Aim by predict. Hit events hurt the pigs, preSolve breaks glass, and the pond is a fluid.',
  hint: 'Pull the bird back, and let go. Three birds must do for six pigs.',
  view: { min: [-13.8, -2.6], max: [12, 9] },
  pictureTime: 0.5,

  build(world) {
    const water = createLand(world);
    const pigs = [
      ...createTower(world, 2, ['glass', 'wood']),
      ...createTower(world, 6, ['wood', 'glass', 'glass']),
      ...createTower(world, 10, ['wood']),
    ];
    const boulder = { shape: new Circle({ radius: 0.8 }), mass: 60, rollingResistance: 0.05 };
    world.createBody({ ...boulder, position: [6, 6.8], userData: { color: VIOLET } });

    const state = { health: pigs.map(() => PIG.health), shots: 0, shotAt: 0, panes: 0, result: '' };
    const isLoaded = (): boolean => state.shots < BIRDS && !state.result;
    const sling = new Sling({
      position: SLING,
      missile: { ...BIRD, bullet: true, userData: { color: CORAL } },
      maxSpeed: MAX_SPEED,
      isLoaded,
      shoot(bird) {
        world.createBody(bird);
        state.shots++;
        state.shotAt = world.time;
      },
    });
    const pigsLeft = (): number => pigs.filter(({ removed }) => !removed).length;

    pigs.forEach((pig, i) =>
      pig.on('hit', ({ impulse }) => {
        if (state.result) return;
        state.health[i] -= impulse;
        if (state.health[i] <= 0) pig.remove();
      }),
    );

    // The world cannot be changed inside preSolve, so the panes go when the step is over.
    const shattered = new Set<Body>();
    world.preSolve = ({ colliderA, colliderB, speed }) => {
      if (speed < SHATTER_SPEED) return true;
      for (const { preSolve, body } of [colliderA, colliderB]) if (preSolve) shattered.add(body);
      return false;
    };
    world.on('afterStep', () => {
      state.panes += shattered.size;
      for (const body of world.bodies) if (shattered.has(body) || body.y < -10) body.remove();
    });
    // A prediction asks preSolve too, and must break nothing.
    world.on('beforeStep', () => shattered.clear());

    function judge(): string {
      const isOver = world.stats.awakeBodies === 0 || world.time > state.shotAt + LAST_CHANCE;
      if (pigsLeft() === 0) return `You won, with ${state.shots} of ${BIRDS} birds. Reset to play again.`;
      if (state.shots < BIRDS || !isOver) return '';
      return `You lost, with ${pigsLeft()} of ${pigs.length} pigs left. Reset to play again.`;
    }
    world.on('afterStep', () => (state.result ||= judge()));

    return {
      state,
      readout: () => ({ Pigs: pigsLeft(), Birds: BIRDS - state.shots, 'Panes broken': state.panes }),
      notice: () => state.result || undefined,
      drag: (point, reach) => sling.take(point, reach),
      draw(pen, poseOf) {
        pen.polygon(water, fade(SKY, 0.35), true);
        drawSling(pen, sling.pull);
        const waiting = BIRDS - state.shots - Number(isLoaded());
        for (let i = 0; i < waiting; i++)
          pen.circle([SLING[0] - 1 - 0.7 * i, 0.3], 0.3, fade(CORAL, 0.5), true);
        if (isLoaded()) pen.circle(pouchAt(sling.pull), 0.3, CORAL, true);
        const end = sling.drawFlight(pen, world, AIM_STEPS, () => true);
        if (end) pen.circle(end, 0.3, IVORY, false);
        pigs.forEach((pig, i) => {
          if (pig.removed) return;
          const { position } = poseOf(pig);
          pen.text(Math.ceil(state.health[i]), [position[0], position[1] + 0.7], MINT, 0.45);
        });
      },
    };
  },
} satisfies Scene;
