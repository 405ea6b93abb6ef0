// Every entry point of a world, with every kind of bad value in every place.
import { inspect } from 'node:util';
import { CharacterController, Circle, Rectangle, World } from 'carom';
import * as carom from 'carom';
import { afterEach, describe, expect, test } from 'vitest';
import {
  amount,
  bits,
  callback,
  count,
  direction,
  flag,
  isClear,
  JUNK,
  Kind,
  limitless,
  methods,
  number,
  options,
  positive,
  setters,
  settersOf,
  vector,
} from '../kinds.js';
import { buildScene, run } from './snapshots/scene.js';

const world = run(carom, buildScene(carom), 20);
const [, lift, body] = world.bodies;
const other = world.getBody(30);
const [collider] = body.colliders;
const [character] = world.characters;
const joint = (type) => world.joints.find((each) => each.type === type);
const shape = new Circle({ radius: 1 });
const [zone] = world.createBody({ type: 'static', shape, sensor: true, fluid: { density: 2 } }).colliders;
const stranger = new World().createBody();
const gone = world.createBody({ shape });
const goneJoint = world.createJoint({ type: 'revolute', bodyA: body, bodyB: gone });
const goneCharacter = new CharacterController(world, { shape });
gone.remove();
goneCharacter.remove();

const aShape = new Kind(shape, ['1', {}, null, 1, [1], Circle, body]);
const anyBody = new Kind(other, ['1', {}, null, 1, collider, stranger]);
const liveBody = (good) => new Kind(good, [...anyBody.bad, gone]);
const choice = (good) => new Kind(good, [...JUNK, null, 1, good.toUpperCase()]);
/** Null means none. */
const orNull = ({ good, bad }) =>
  new Kind(
    good,
    bad.filter((value) => value !== null),
  );

const COLLIDER = {
  density: amount,
  friction: amount,
  restitution: amount,
  rollingResistance: amount,
  hitThreshold: limitless,
  preSolve: flag,
  surfaceSpeed: number,
  frictionRule: choice('min'),
  restitutionRule: choice('max'),
  sensor: flag,
  oneWay: orNull(direction),
  category: bits,
  mask: bits,
  group: bits,
  tag: bits,
};
const BODY = {
  type: choice('dynamic'),
  position: vector,
  rotation: number,
  scale: new Kind(1, [...number.bad, 0, [1, 0], [NaN, 1]]),
  velocity: vector,
  angularVelocity: number,
  linearDamping: amount,
  angularDamping: amount,
  gravityScale: number,
  groundFriction: amount,
  sleepSpeed: amount,
  mass: positive,
  fixedRotation: flag,
  lockX: flag,
  lockY: flag,
  allowSleep: flag,
  bullet: flag,
  stopAtImpact: flag,
  tag: bits,
};
const WORLD = {
  gravity: vector,
  timeStep: positive,
  subSteps: count,
  unitsPerMeter: positive,
  allowSleep: flag,
  restitutionThreshold: amount,
  sleepSpeed: amount,
  maxImpactsPerBody: count,
  maxStepsPerAdvance: count,
  backend: choice('js'),
};
const filter = options({ mask: bits, ignore: anyBody, sensors: flag, test: callback });
const spring = orNull(options({ frequency: positive, dampingRatio: amount }));
const limit = new Kind([0, 1], [...JUNK, [1, 0], [NaN, 1], [0], [Infinity, Infinity]]);
const turning = { limit, spring, motor: orNull(options({ speed: number, maxTorque: limitless })) };
const sliding = { limit, spring, motor: orNull(options({ speed: number, maxForce: limitless })) };
const EVERY_JOINT = { collideConnected: flag, breakForce: limitless, breakTorque: limitless, tag: bits };
const pair = { bodyA: liveBody(body), bodyB: new Kind(other, [...liveBody().bad, body]) };
const geared = (good) => new Kind(good, [...JUNK, null, body, joint('pulley'), goneJoint]);
/** For each type, the options that are only given, and those that can also be set. */
const JOINTS = {
  revolute: [{ ...pair, anchor: vector }, turning],
  prismatic: [{ ...pair, anchor: vector, axis: direction }, sliding],
  distance: [
    { ...pair, anchorA: vector, anchorB: vector },
    { ...sliding, length: amount },
  ],
  weld: [{ ...pair, anchor: vector }, { spring }],
  wheel: [{ ...pair, anchor: vector, axis: direction }, turning],
  motor: [
    pair,
    {
      linearOffset: vector,
      angularOffset: number,
      maxForce: limitless,
      maxTorque: limitless,
      correctionFactor: amount,
    },
  ],
  mouse: [
    { body: liveBody(body), anchor: vector },
    { target: vector, maxForce: limitless },
  ],
  pulley: [{ ...pair, groundAnchorA: vector, groundAnchorB: vector, ratio: positive }, { length: amount }],
  gear: [{ jointA: geared(joint('revolute')), jointB: geared(joint('prismatic')), ratio: number }, {}],
};
const bytes = new Kind(world.snapshot(), [
  ...JUNK,
  null,
  undefined,
  new ArrayBuffer(64),
  new Uint8Array(64),
  new Int32Array(64),
]);
const rays = new Kind(Float64Array.of(0, 0, 1, 0, 1), [
  ...JUNK,
  null,
  new Float64Array(4),
  new Float64Array(5),
  Float64Array.of(NaN, 0, 1, 0, 1),
]);
const output = new Kind(new Float64Array(3), [...JUNK, null, new Float64Array(0), new Int32Array(3)]);

const BODY_CHANGES = {
  applyForce: [vector, vector],
  applyImpulse: [vector, vector],
  applyTorque: [number],
  applyAngularImpulse: [number],
  setMassData: [options({ mass: positive, inertia: amount, centroid: vector })],
  addCollider: [aShape, options(COLLIDER)],
  split: [vector, new Kind([1e6, 1e6], vector.bad)],
};
const BODY_SETTERS = { ...BODY, awake: flag, enabled: flag };

const ENTRY_POINTS = [
  ['new World', (given) => new World(given), [options(WORLD)]],
  ...methods('World', World, { fromSnapshot: [bytes, options({ backend: WORLD.backend })] }),
  ...setters('world', world, {
    gravity: vector,
    profiling: flag,
    shouldCollide: callback,
    preSolve: callback,
  }),
  ...methods('world', world, {
    createBody: [options({ ...BODY, ...COLLIDER, shape: aShape })],
    getBody: [new Kind(1, [...JUNK, null, NaN])],
    advance: [amount],
    restore: [bytes],
    on: [choice('sleep'), callback],
    explode: [options({ position: vector, radius: positive, impulse: number, mask: bits, shelter: flag })],
    readTransforms: [new Kind([body], [body, null, [1], [stranger]]), output, options({ interpolate: flag })],
    castRay: [vector, direction, limitless, filter],
    castRayAll: [vector, direction, limitless, filter],
    castRays: [rays, output, filter],
    sweepShape: [aShape, vector, filter],
    hasLineOfSight: [vector, vector, filter],
    visibilityPolygon: [
      options({ origin: vector, range: positive, direction, fieldOfView: positive }),
      filter,
    ],
    queryPoint: [vector, filter],
    queryAABB: [
      new Kind({ min: [0, 0], max: [1, 1] }, [
        ...JUNK,
        null,
        { min: [0, NaN], max: [1, 1] },
        { min: [2, 2], max: [1, 1] },
      ]),
      filter,
    ],
    queryShape: [aShape, filter],
    createRaycaster: [
      liveBody(body),
      options({ maxDistance: limitless, offset: vector, rotation: number, filter }),
    ],
  }),
  ...setters('body', body, BODY_SETTERS),
  ...methods('body', body, {
    ...BODY_CHANGES,
    toWorld: [vector],
    toLocal: [vector],
    getVelocityAt: [vector],
    on: [choice('sleep'), callback],
    getMatrix: [new Kind([], [null, 1, {}, new Float32Array(5)])],
  }),
  ...methods('body', lift, { moveTo: [vector, number] }),
  ...setters('collider', collider, { ...COLLIDER }),
  ...methods('collider', collider, { setShape: [aShape] }),
  ...Object.entries(JOINTS).flatMap(([type, [given, settable]]) => [
    ...methods(`${type}: world`, world, {
      createJoint: [options({ type: choice(type), ...given, ...settable, ...EVERY_JOINT })],
    }),
    ...setters(`${type}: joint`, joint(type), { ...settable, ...EVERY_JOINT }),
  ]),
  [
    'new CharacterController',
    (...args) => new CharacterController(...args),
    [
      new Kind(world, [...JUNK, null, body]),
      options({
        shape: aShape,
        position: vector,
        up: direction,
        maxSlope: amount,
        stepHeight: amount,
        snapDistance: amount,
        maxPushMass: limitless,
        mass: positive,
      }),
    ],
  ],
  ...setters('character', character, { position: vector, mass: orNull(positive) }),
  ...setters('collider', zone, {
    fluid: orNull(options({ density: amount, drag: amount, velocity: vector })),
  }),
  ...methods('character', character, { move: [vector, options({ dropThrough: flag })] }),
];

/** Returns what `action` throws, having checked that the world is as it was. */
function refusal(action) {
  const before = world.hash();
  try {
    action();
  } catch (error) {
    expect(world.hash()).toBe(before);
    return error;
  }
}

afterEach(() => world.restore(bytes.good));

describe('bad values', () => {
  test.each(ENTRY_POINTS)('%s refuses them, says why and changes nothing', (_, call, kinds) => {
    const good = kinds.map((kind) => kind.good);
    const before = world.hash();
    kinds.forEach(({ bad }, place) => {
      for (const value of bad) {
        const attempt = expect(() => call(...good.with(place, value)), inspect(value, { depth: 1 }));
        attempt.toThrow(expect.toSatisfy(isClear));
      }
    });
    expect(world.hash()).toBe(before);
    call(...good);
  });

  test('the table has every setter', () => {
    const listed = new Set(ENTRY_POINTS.map(([name]) => name.replace(/^.*: /, '')));
    // A body passes these on to its colliders, and warns of a bad value. bodies/collider-options.test.js has them.
    for (const key of settersOf(collider)) listed.add(`body.${key}`);
    const targets = [
      ...Object.entries({ world, body, collider, character }),
      ...world.joints.map((each) => ['joint', each]),
    ];
    const missing = targets.flatMap(([name, target]) =>
      settersOf(target)
        .map((key) => `${name}.${key}`)
        .filter((entry) => !listed.has(entry)),
    );
    expect(missing).toEqual([]);
  });
});

describe('removed objects', () => {
  test.each([
    ...setters('body', gone, BODY_SETTERS),
    ...methods('body', gone, { ...BODY_CHANGES, moveTo: [vector] }),
    ...setters('collider', gone.colliders[0], COLLIDER),
    ...methods('collider', gone.colliders[0], { setShape: [aShape] }),
    ...setters('joint', goneJoint, { ...turning, ...EVERY_JOINT }),
    ...setters('character', goneCharacter, { position: vector, mass: positive }),
    ...methods('character', goneCharacter, { move: [vector] }),
  ])('refuse %s', (_, call, kinds) => {
    expect(refusal(() => call(...kinds.map((kind) => kind.good)))?.message).toMatch(/has been removed/);
  });
});

describe('values that are in range but would overflow a step', () => {
  test.each([
    ['an impulse', () => body.applyImpulse([1e12, 0])],
    ['a torque', () => body.applyAngularImpulse(1e12)],
    ['an explosion', () => world.explode({ position: [0, 5], radius: 99, impulse: 1e12 })],
    ['a leap', () => lift.moveTo([1e12, 0])],
    ['a mass', () => body.addCollider(new Rectangle({ width: 1e9, height: 1e9 }), { density: 1e12 })],
  ])('are refused for %s', (_, action) => {
    expect(refusal(action)).toBeInstanceOf(RangeError);
  });
});
