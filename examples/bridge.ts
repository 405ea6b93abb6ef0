import { type Body, Circle, type DistanceJoint, Polygon, Rectangle, type Vec2, type World } from 'carom';
import { type ReadonlyVec2, vec2 } from 'gl-matrix';
import { AMBER, CORAL, fade, IVORY, MINT, SKY, SLATE, VIOLET } from './support/palette.js';
import type { Pen } from './support/pen.js';
import type { PoseOf, Scene } from './support/scene.js';
import { createCar } from './support/vehicle.js';

const SPAN = 12; // from x = 0
const BEAM = { length: 2, strength: 16_000 }; // a greater pull or push, in newtons, breaks it
const MAX_BEAMS = 24;
const SNAP = 0.7; // how near a dot the pointer must pass
const RISE = (BEAM.length * Math.sqrt(3)) / 2;
const DECK = 0.28; // the height of the road's surface, above its beams
const DEPTH = -5.2; // of the gorge
const CAR = { start: [-2.2, DECK + 0.92] as Vec2, density: 150, wheelSpeed: 8, brake: 0.4 };

/** Where beams may end: a lattice of equal triangles, so that all beams are alike. Row 0 is the road. */
const DOTS = [0, 1, -1, 2, -2].flatMap((row) =>
  Array.from({ length: SPAN / BEAM.length + 1 - Math.abs(row) }, (_, i): Vec2 => [
    BEAM.length * (i + Math.abs(row) / 2),
    row * RISE,
  ]),
);

/** The indexes of two neighbouring dots, the lower first. */
type Ends = [number, number];

/** A beam of the player's plan, with the greatest load that it bore in the last drive, in newtons. */
interface Beam {
  ends: Ends;
  peak?: number;
}

/** The road, and two triangles to show the way. */
// prettier-ignore
const FIRST_PLAN: Ends[] = [[0, 1], [1, 2], [2, 3], [3, 4], [4, 5], [5, 6], [0, 7], [1, 7], [1, 8], [7, 8]];

/** The west bank, which the east one mirrors. A dot on the face of either is fixed to it. */
// prettier-ignore
const BANK: Vec2[][] = [
  [[-4.5, DECK], [-4.5, DEPTH], [0, DEPTH], [0, DECK]],
  [[0, 0], [0, DEPTH], [1, DEPTH], [1, -RISE]],
  [[-4.5, DECK + 1], [-4.5, DECK], [-4.2, DECK], [-4.2, DECK + 1]],
];
const LAND = [
  ...BANK.map((vertices) => new Polygon({ vertices })),
  ...BANK.map((vertices) => new Polygon({ vertices: vertices.map(([x, y]) => [SPAN - x, y]) })),
  new Rectangle({ width: SPAN + 9, height: 0.3, position: [SPAN / 2, DEPTH - 0.15] }),
];
const isAnchor = ([x, y]: Vec2) => y <= 0 && (x <= 1 || x >= SPAN - 1);
const isRoad = (ends: Ends) => ends.every((dot) => DOTS[dot][1] === 0);
const areNeighbours = (a: number, b: number) =>
  Math.abs(vec2.distance(DOTS[a], DOTS[b]) - BEAM.length) < 0.01;
const middleOf = ([a, b]: Ends) => vec2.lerp([0, 0], DOTS[a], DOTS[b], 0.5);

const plankAt = ([x, y]: ReadonlyVec2) =>
  new Rectangle({ width: BEAM.length, height: 0.14, position: [x, y + DECK - 0.07] });

/** The index of the point that is nearest to `point` and within `reach` of it, or -1. */
function nearest(points: ReadonlyVec2[], point: ReadonlyVec2, reach: number): number {
  const distances = points.map((other) => vec2.distance(other, point));
  return distances.indexOf(Math.min(reach, ...distances));
}

/** Makes a pin for each dot in use and a rod for each beam, tagged with its place in the plan, from 1. */
function erect(world: World, plan: Beam[]): void {
  const pins = new Map<number, Body>();
  for (const dot of new Set(plan.flatMap(({ ends }) => ends))) {
    const type = isAnchor(DOTS[dot]) ? 'static' : 'dynamic';
    const pin = {
      shape: new Circle({ radius: 0.12 }),
      mass: 15,
      mask: 0,
      fixedRotation: true,
      linearDamping: 1,
    };
    pins.set(dot, world.createBody({ ...pin, type, position: DOTS[dot], userData: { color: IVORY } }));
  }
  plan.forEach(({ ends }, i) => {
    const [bodyA, bodyB] = ends.map((dot) => pins.get(dot)!);
    const tag = i + 1;
    world.createJoint({ type: 'distance', bodyA, bodyB, breakForce: BEAM.strength, tag });
    if (!isRoad(ends)) return;
    // A plank is hinged at one end and slides at the other, so the rod bears all the load along it.
    const plank = world.createBody({ shape: plankAt([0, 0]), position: middleOf(ends), mass: 25, group: -1 });
    world.createJoint({ type: 'revolute', bodyA: plank, bodyB: bodyA });
    world.createJoint({ type: 'wheel', bodyA: plank, bodyB, axis: [1, 0], spring: null, tag });
  });
}

/** A beam is red when pulled and blue when pressed, and the thicker the nearer it is to breaking. */
function drawBeam(pen: Pen, from: ReadonlyVec2, to: ReadonlyVec2, load?: number): void {
  const share = Math.min(Math.abs(load ?? 0) / BEAM.strength, 1);
  const color = load === undefined || share < 0.03 ? IVORY : load > 0 ? CORAL : SKY;
  const [dx, dy] = vec2.normalize([0, 0], vec2.subtract([0, 0], to, from));
  const beside = (point: ReadonlyVec2, side: number) =>
    vec2.scaleAndAdd([0, 0], point, [-dy, dx], side * (0.03 + 0.11 * share));
  pen.polygon([beside(from, 1), beside(to, 1), beside(to, -1), beside(from, -1)], color, true);
}

export default {
  title: 'Bridge builder',
  summary:
    'Each beam is a distance joint that shows its tension in kN: red if pulled, blue if pressed. It breaks at 16.',
  hint: 'Drag between dots to add beams. Tap one to remove it. Right drives.',
  view: { min: [-4.5, DEPTH - 0.3], max: [SPAN + 4.5, 4.4] },
  buttons: ['left', 'right'],

  build(world, input) {
    world.createBody({ type: 'static', shape: LAND, group: -1 });
    const car = createCar(world, CAR.start, CAR.density);
    car.chassis.userData = { color: VIOLET };
    const lasting = world.bodies.length;

    // The bridge is only a plan until the car sets off, and is one again as soon as the player changes it.
    const state = { plan: FIRST_PLAN.map((ends): Beam => ({ ends })), isStanding: false, result: '' };
    /** The dots that the pointer has been through, and where it is. They belong to the hand, and are not rewound. */
    let stroke: { dots: number[]; tip: vec2 } | undefined;

    const rods = () => world.joints.filter((joint): joint is DistanceJoint => joint.type === 'distance');

    function changePlan(plan: Beam[]): void {
      for (const body of world.bodies.slice(lasting)) body.remove();
      car.putAt(CAR.start);
      Object.assign(state, { plan, isStanding: false, result: '' });
    }

    /** The plan, with a beam between each two dots in turn that have none, for as long as there are beams. */
    function planWith(dots: number[]): Beam[] {
      const plan = [...state.plan];
      for (let i = 1; i < dots.length && plan.length < MAX_BEAMS; i++) {
        const ends: Ends = [Math.min(dots[i - 1], dots[i]), Math.max(dots[i - 1], dots[i])];
        const isInRock = ends.every((dot) => isAnchor(DOTS[dot]));
        if (!isInRock && !plan.some((beam) => String(beam.ends) === String(ends))) plan.push({ ends });
      }
      return plan;
    }

    world.on('beforeStep', () => {
      if (input.right && !state.isStanding) {
        for (const beam of state.plan) beam.peak = 0;
        erect(world, state.plan);
        state.isStanding = true;
      }
      car.drive(CAR.wheelSpeed * (Number(input.right) - Number(input.left)), CAR.brake);
    });

    world.on('jointBreak', ({ joint }) => {
      state.plan[joint.tag - 1].peak = (joint as DistanceJoint).tension;
      for (const slider of world.joints) if (slider.tag === joint.tag) slider.remove();
    });

    world.on('afterStep', () => {
      for (const { tag, tension } of rods()) {
        const beam = state.plan[tag - 1];
        if (Math.abs(tension) > Math.abs(beam.peak ?? 0)) beam.peak = tension;
      }
      if (car.chassis.y < -RISE)
        state.result ||= 'The car fell. Tap to see what each beam bore, and build on.';
      if (state.isStanding && car.wheels.every((wheel) => wheel.x > SPAN && wheel.getContacts().length > 0))
        state.result ||= `Across, on ${state.plan.length} beams. Tap to try with fewer.`;
    });

    /** Each beam where it is now, with its load: the present one while the bridge stands, and else its peak. */
    function beamsToDraw(poseOf: PoseOf): [ReadonlyVec2, ReadonlyVec2, number | undefined][] {
      if (state.isStanding && !stroke)
        return rods().map(({ bodyA, bodyB, tension }) => [
          poseOf(bodyA).position,
          poseOf(bodyB).position,
          tension,
        ]);
      return planWith(stroke?.dots ?? []).map(({ ends: [a, b], peak }) => [DOTS[a], DOTS[b], peak]);
    }

    return {
      state,
      notice: () =>
        stroke && planWith(stroke.dots).length === MAX_BEAMS
          ? 'No beam is left. Tap one to remove it.'
          : state.result || undefined,
      readout() {
        const peak = Math.max(0, ...state.plan.map(({ peak = 0 }) => Math.abs(peak)));
        return {
          Beams: `${state.plan.length}/${MAX_BEAMS}`,
          Peak: `${(peak / 1000).toFixed(1)} kN`,
        };
      },
      tap(point) {
        const tapped = state.isStanding
          ? -1
          : nearest(
              state.plan.map(({ ends }) => middleOf(ends)),
              point,
              0.7,
            );
        changePlan(state.plan.filter((_, i) => i !== tapped));
      },
      drag(point, reach) {
        const dots = [nearest(DOTS, point, SNAP + reach)];
        if (dots[0] < 0) return undefined;
        let tip = point;
        return {
          move(to) {
            // A quick hand reports few points, so the way between them is walked.
            const steps = Math.ceil(vec2.distance(tip, to) / 0.2);
            for (let i = 1; i <= steps; i++) {
              const dot = nearest(DOTS, vec2.lerp([0, 0], tip, to, i / steps), SNAP);
              if (dot >= 0 && areNeighbours(dot, dots.at(-1)!)) dots.push(dot);
            }
            tip = to;
            stroke = { dots, tip };
          },
          finish: () => changePlan(planWith(dots)),
          close: () => (stroke = undefined),
        };
      },
      draw(pen, poseOf) {
        const beams = beamsToDraw(poseOf);
        for (const dot of DOTS)
          pen.circle(dot, isAnchor(dot) ? 0.22 : 0.1, isAnchor(dot) ? AMBER : fade(MINT, 0.6), true);
        for (const { ends } of state.isStanding ? [] : planWith(stroke?.dots ?? [])) {
          if (isRoad(ends)) pen.polygon(plankAt(middleOf(ends)).getVertices(), SLATE, true);
        }
        for (const beam of beams) drawBeam(pen, ...beam);
        if (stroke) pen.line(DOTS[stroke.dots.at(-1)!], stroke.tip, MINT);
        for (const [from, to, load] of beams) {
          if (load === undefined) continue;
          const [x, y] = vec2.lerp([0, 0], from, to, 0.5);
          // A level beam has its figure beside it, away from the road.
          const lift = Math.abs(from[1] - to[1]) > 0.5 ? 0 : y > RISE / 2 ? 0.45 : -0.45;
          const color = Math.abs(load) > BEAM.strength ? AMBER : IVORY;
          pen.text(Math.round(Math.abs(load) / 1000), [x, y + lift], color, 0.5);
        }
      },
    };
  },
} satisfies Scene;
