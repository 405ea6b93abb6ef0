// Each option that the engine says it takes must have a sample here, and so be shown to be written and read.
import * as carom from 'carom';
import { shapeFromJSON, toScene } from 'carom/scene';
import { describe, expect, it } from 'vitest';
import { expectAlike, reload } from './observe.js';
import * as samples from './samples.js';

const { CharacterController, Circle, World } = carom;
const shape = new Circle({ radius: 0.5 });
const circle = { type: 'circle', radius: 0.5 };

/** The words that an error lists after `lead`. */
function listedBy(call, lead) {
  try {
    call({ unheardOf: 1 });
  } catch ({ message }) {
    return message.split(lead)[1].split(', but')[0].match(/\w+/g);
  }
  throw new Error('The call was not refused');
}

function expectSamples(call, sampled, ...others) {
  expect(new Set([...Object.keys(sampled), ...others])).toEqual(new Set(listedBy(call, 'It takes ')));
}

/** The scene of a world, once it is known to load as that world, bit for bit. */
function sceneOf(build, options) {
  const world = new World(options);
  build(world);
  const loaded = reload(world);
  expectAlike(loaded, world);
  expect(loaded.hash()).toBe(world.hash());
  expect(toScene(loaded)).toStrictEqual(toScene(world));
  return toScene(world);
}

const each = (sampled) => Object.entries(sampled).map(([key, value]) => [key, { [key]: value }]);

describe('the options of a world', () => {
  it('all have a sample', () => expectSamples((options) => new World(options), samples.WORLD, 'backend'));

  it.each(each(samples.WORLD))('keep %s alone', (_, options) => {
    expect(sceneOf(() => {}, options)).toStrictEqual({ version: 1, world: options, bodies: [] });
  });

  it('leave out defaults that follow from others', () => {
    const options = { unitsPerMeter: 32, timeStep: 0.1 };
    const spelt = { ...options, gravity: [0, -9.81 * 32], subSteps: 24, backend: 'js' };
    expect(toScene(new World(spelt)).world).toStrictEqual(options);
    expect(toScene(new World())).toStrictEqual({ version: 1, bodies: [] });
  });
});

describe('the options of a body', () => {
  it('all have a sample', () => {
    const body = { ...samples.COLLIDER, ...samples.BODY };
    expectSamples((options) => new World().createBody(options), body, 'shape', 'colliders');
    expectSamples((options) => new World().createBody().addCollider(shape, options), samples.COLLIDER);
  });

  it.each(each(samples.BODY))('keep %s alone', (_, options) => {
    const { bodies } = sceneOf((world) => world.createBody({ shape, ...options }));
    expect(bodies).toStrictEqual([{ shape: circle, ...options }]);
  });

  it.each(each(samples.COLLIDER))('keep %s on one collider of two', (key, sample) => {
    const options = key === 'fluid' ? { ...sample, sensor: true } : sample;
    const { bodies } = sceneOf((world) => world.createBody({ shape, colliders: [{ shape, ...options }] }));
    expect(bodies).toStrictEqual([{ colliders: [{ shape: circle }, { shape: circle, ...options }] }]);
  });
});

describe('the options of a character', () => {
  it('all have a sample', () => {
    const make = (options) => new CharacterController(new World(), options);
    expectSamples(make, samples.CHARACTER, 'shape', 'position');
  });

  it.each([['none', {}], ...each(samples.CHARACTER)])('keep %s alone', (_, controller) => {
    const position = [1, 2];
    const { bodies } = sceneOf((world) => new CharacterController(world, { shape, position, ...controller }));
    expect(bodies).toStrictEqual([{ shape: circle, position, controller }]);
  });
});

describe('the options of a raycaster', () => {
  const make = (world, options) => world.createRaycaster(world.createBody(), { maxDistance: 1, ...options });

  it('all have a sample', () => {
    expectSamples((options) => make(new World(), options), samples.RAYCASTER);
    expectSamples((filter) => make(new World(), { filter }), samples.FILTER, 'ignore', 'test');
  });

  it.each([...each(samples.RAYCASTER), ['filter', { filter: samples.FILTER }]])('keep %s', (_, options) => {
    const { raycasters } = sceneOf((world) => make(world, options));
    expect(raycasters).toStrictEqual([{ body: 1, maxDistance: 1, ...options }]);
  });
});

it('each type of joint and of shape has a sample', () => {
  const joints = listedBy(() => new World().createJoint({ type: '' }), 'one of');
  expect(Object.keys(samples.JOINTS)).toEqual(joints);
  const shapes = Object.keys(carom).filter((name) => carom[name].prototype instanceof carom.Shape);
  expect(Object.keys(samples.SHAPES).sort()).toEqual(shapes.map((name) => name.toLowerCase()).sort());
});

describe.each(Object.entries(samples.JOINTS))('the options of a %s joint', (type, sampled) => {
  function make(world, options) {
    const bodyA = world.createBody({ shape, position: [-0.7, 0.1], rotation: 0.3 });
    const bodyB = world.createBody({ shape, position: [2.1, 0.2], rotation: -1 });
    if (type !== 'gear') return world.createJoint({ type, bodyA, bodyB, ...options });
    const frame = world.createBody({ type: 'static' });
    for (const wheel of [bodyA, bodyB]) world.createJoint({ type: 'revolute', bodyA: frame, bodyB: wheel });
    return world.createJoint({ type, bodyA, bodyB, ...options });
  }
  const ends = type === 'gear' ? { jointA: 1, jointB: 2 } : { bodyA: 1, bodyB: 2 };

  it('all have a sample', () => {
    const others = ['type', 'bodyA', 'bodyB', ...Object.keys(ends), ...(type === 'mouse' ? ['body'] : [])];
    expectSamples((options) => make(new World(), options), sampled, ...others);
  });

  it.each([['none', {}], ...each(sampled), ['all', sampled]])('keep %s', (_, sample) => {
    const options = { ...samples.REQUIRED[type], ...sample };
    const { joints } = sceneOf((world) => make(world, options));
    expect(joints.at(-1)).toStrictEqual({ type, ...ends, ...options });
  });
});

describe.each(Object.entries(samples.SHAPES))('the options of a %s', (type, options) => {
  const Class = carom[type[0].toUpperCase() + type.slice(1)];

  it('all have a sample', () => expectSamples((given) => new Class(given), options, 'userData'));

  it('are kept', () => {
    const { bodies } = sceneOf((world) => world.createBody({ shape: new Class(options) }));
    expect(bodies).toStrictEqual([{ shape: { type, ...options } }]);
  });

  it('come back through shapeFromJSON, from an object, text or bytes', () => {
    const original = new Class(options);
    const text = JSON.stringify(original);
    for (const json of [original.toJSON(), text, Buffer.from(text)]) {
      const copy = shapeFromJSON(json);
      expect(copy).toBeInstanceOf(Class);
      expect(copy.toJSON()).toEqual(original.toJSON());
      expect(copy.getAABB()).toEqual(original.getAABB());
    }
  });
});
