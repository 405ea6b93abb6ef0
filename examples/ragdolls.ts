import { type Body, Capsule, Circle, Rectangle, type Shape, type Vec2, type World } from 'carom';
import { vec2 } from 'gl-matrix';
import { isHeld } from './support/bodies.js';
import { clamp } from './support/clamp.js';
import { bright } from './support/palette.js';
import type { Scene } from './support/scene.js';

const MOST_DOLLS = 12;
const STEPS = 10;
const [LEFT, RIGHT, WALL_HEIGHT] = [-1.8, 9.4, 6.8];
const DOLL = { width: 1.6, height: 2 }; // the box around a new doll

type Part = [name: string, shape: Shape, center: Vec2, hinge?: Vec2, parent?: string, limit?: Vec2];

const upright = (length: number, radius: number) => new Capsule({ length, radius });
const level = (length: number, radius: number) => new Capsule({ length, radius, rotation: Math.PI / 2 });

/** Seen from the front with its arms out: each part's name, shape and centre, and its hinge and parent. */
// prettier-ignore
const PARTS: Part[] = [
  ['hips', level(0.12, 0.11), [0, 0.98]],
  ['chest', upright(0.16, 0.16), [0, 1.28], [0, 1.08], 'hips', [-0.6, 0.6]],
  ['head', new Circle({ radius: 0.14 }), [0, 1.67], [0, 1.53], 'chest', [-0.6, 0.6]],
  ...[-1, 1].flatMap((side): Part[] => [
    ['arm', level(0.22, 0.06), [0.3 * side, 1.4], [0.17 * side, 1.4], 'chest', [-1.3, 1.3]],
    ['forearm', level(0.24, 0.05), [0.6 * side, 1.4], [0.45 * side, 1.4], 'arm', [-1.6, 1.6]],
    ['thigh', upright(0.3, 0.08), [0.1 * side, 0.7], [0.1 * side, 0.9], 'hips', [-1.1, 1.1]],
    ['shin', upright(0.34, 0.06), [0.1 * side, 0.26], [0.1 * side, 0.48], 'thigh', [-1.4, 1.4]],
  ]),
];

/** A motor that wants to stand still is friction in the joint. */
const motor = { speed: 0, maxTorque: 0.01 };

/** Returns the ids of the doll's bodies. They share a negative group, so they never collide with each other. */
function createDoll(world: World, position: Vec2, number: number): number[] {
  const feet: Vec2 = [position[0], position[1] - DOLL.height / 2];
  const inWorld = (point: Vec2) => vec2.add([0, 0], feet, point);
  const bodies: Record<string, Body> = {};
  return PARTS.map(([name, shape, center, hinge, parent, limit], i) => {
    const body = world.createBody({
      shape,
      position: inWorld(center),
      velocity: [1 + (number % 3) / 2 + center[1], 0],
      angularVelocity: ((i * 7 + number * 3) % 11) - 5,
      friction: 0.2,
      group: -1 - number,
      userData: { color: bright(number) },
    });
    if (parent && hinge) {
      const anchor = inWorld(hinge);
      world.createJoint({ type: 'revolute', bodyA: bodies[parent], bodyB: body, anchor, limit, motor });
    }
    bodies[name] = body;
    return body.id;
  });
}

/** The first place at or above `point`, between the walls, where a new doll touches nothing. */
function findRoom(world: World, point: vec2): Vec2 {
  const margin = DOLL.width / 2 + 0.05;
  const x = clamp(point[0], LEFT + margin, RIGHT - margin);
  let y = Math.max(point[1], DOLL.height / 2);
  while (world.queryShape(new Rectangle({ ...DOLL, position: [x, y] })).length > 0) y += 0.1;
  return [x, y];
}

export default {
  title: 'Ragdolls',
  summary:
    'Eleven bodies each, on hinges with limits. They tumble down the stairs, and sleep where they land.',
  hint: 'Drag a limb, or tap to throw in another.',
  view: { min: [-2.2, -0.5], max: [9.8, 6.9] },
  pictureTime: 3.4,

  build(world) {
    const stairs = Array.from({ length: STEPS }, (_, i) => {
      const height = 0.45 * (STEPS - i);
      return new Rectangle({ width: 0.5, height, position: [LEFT + 0.25 + i * 0.5, height / 2] });
    });
    const floor = new Rectangle({
      width: RIGHT - LEFT + 0.6,
      height: 0.3,
      position: [(LEFT + RIGHT) / 2, -0.15],
    });
    const walls = [LEFT - 0.15, RIGHT + 0.15].map(
      (x) => new Rectangle({ width: 0.3, height: WALL_HEIGHT, position: [x, WALL_HEIGHT / 2] }),
    );
    world.createBody({ type: 'static', shape: [...stairs, floor, ...walls], friction: 0.3 });

    const state = { thrown: 0, dolls: [] as number[][] };
    const bodiesOf = (doll: number[]) => doll.flatMap((id) => world.getBody(id) ?? []);

    function removeDoll(doll: number[]): void {
      for (const body of bodiesOf(doll)) body.remove();
      state.dolls = state.dolls.filter((other) => other !== doll);
    }

    function throwDoll(point: vec2): void {
      state.dolls.push(createDoll(world, findRoom(world, point), state.thrown++));
      if (state.dolls.length > MOST_DOLLS) removeDoll(state.dolls[0]);
    }

    world.on('beforeStep', () => {
      if (world.stepCount % 40 === 0 && state.thrown < 7) throwDoll([-0.9, 5.7]);
    });

    // A doll that is thrown over a wall would fall for ever.
    world.on('afterStep', () => {
      for (const doll of state.dolls) {
        const bodies = bodiesOf(doll);
        if (bodies[0].y < -3 && !isHeld(world, bodies)) removeDoll(doll);
      }
    });

    return {
      state,
      tap: throwDoll,
      readout: () => ({
        Ragdolls: state.dolls.length,
        Joints: world.joints.length,
        Asleep: state.dolls.filter((doll) => !bodiesOf(doll)[0].awake).length,
      }),
    };
  },
} satisfies Scene;
