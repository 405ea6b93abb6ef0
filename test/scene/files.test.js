// version-1.json is never written again. A new version of the format gets a file of its own.
import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { Circle } from 'carom';
import { fromScene, shapeFromJSON, toScene } from 'carom/scene';
import { describe, expect, it } from 'vitest';
import { closeTo } from '../close-to.js';
import { isClear } from '../kinds.js';
import { expectAlike, reload, step } from './observe.js';

const bytes = readFileSync(new URL('version-1.json', import.meta.url));
const text = bytes.toString();

describe('a file of version 1', () => {
  it('gives what it says', () => {
    const world = fromScene(text);
    const [ground, cart, wheel, door, rack, , , sign, boulder, pool, hero] = world.bodies;
    const [axle, hinge, slide, gear, pulley, tether, weld, drive, mouse] = world.joints;
    expect(world.gravity).toEqual([0, -10]);
    expect([ground.type, sign.enabled, boulder.awake]).toEqual(['static', false, false]);
    expect(cart.colliders.map((each) => [each.friction, each.tag, each.userData])).toEqual([
      [0.3, 7, undefined],
      [0.3, 0, 'bumper'],
      [0.3, 0, 'bumper'],
    ]);
    expect(cart.colliders[2].getShape().getAABB()).toEqual({ min: [-1.5, 0.5], max: [-0.5, 1.5] });
    expect(cart.userData).toEqual({ name: 'Wägelchen', seats: [1, 2, 3], range: 'Infinity' });
    expect([cart.mass, wheel.mass, door.mass, door.inertia, hero.mass]).toEqual([4, 2, 3, 2, 70]);
    expect([door.centerOfMass, rack.velocity]).toEqual(
      closeTo([
        [10, 5],
        [1, 0],
      ]),
    );
    expect(pool.fluid).toEqual({ density: 2, drag: 2, velocity: [0, 0] });
    expect([axle.motor.maxTorque, hinge.limit[0]]).toEqual([Infinity, -Infinity]);
    expect([hinge.angle, slide.translation, pulley.length, tether.length]).toEqual([0.25, 2, 7, 5]);
    expect([gear.jointA, gear.jointB, gear.ratio]).toEqual([hinge, slide, 2]);
    expect([weld.anchorA, weld.breakForce, drive.linearOffset]).toEqual([[30, 4], 500, [24, 5]]);
    expect([mouse.target, mouse.anchorB, mouse.userData]).toEqual([[20, 6], [20, 5], 1]);
    expect([world.characters[0].body, world.characters[0].stepHeight]).toEqual([hero, 0.3]);
    const { body, distance } = world.raycasters[0].hit;
    expect([body.id, distance]).toEqual([cart.id, 4]);
    expectAlike(reload(world), world);
    step(60, world);
    expect(hinge.angle + 2 * slide.translation).toBeCloseTo(4.25, 1);
  });

  // A scene leaves these out, so to change one in the engine is to change what old files mean.
  it('has the defaults of version 1', () => {
    const scene = JSON.parse(text);
    const { world, bodies, joints } = scene;
    Object.assign(world, { timeStep: 1 / 60, subSteps: 4, unitsPerMeter: 1, allowSleep: true });
    Object.assign(world, { sleepSpeed: 0.05, maxImpactsPerBody: 32, maxStepsPerAdvance: 8 });
    Object.assign(bodies[2], { type: 'dynamic', linearDamping: 0, angularDamping: 0, gravityScale: 1 });
    Object.assign(bodies[2], { groundFriction: 0, allowSleep: true, bullet: false, stopAtImpact: false });
    Object.assign(bodies[2], { density: 1, friction: 0.6, restitution: 0, rollingResistance: 0, group: 0 });
    Object.assign(bodies[2], { category: 1, mask: 0xffff_ffff, hitThreshold: 'Infinity', surfaceSpeed: 0 });
    Object.assign(bodies[10].controller, { maxSlope: Math.PI / 4, snapDistance: 0.3, maxPushMass: Infinity });
    Object.assign(joints[0], { axis: [0, 1], spring: { frequency: 4, dampingRatio: 0.7 } });
    Object.assign(joints[0], { collideConnected: false, breakForce: 'Infinity', breakTorque: 'Infinity' });
    Object.assign(joints[4], { collideConnected: true, ratio: 1 });
    Object.assign(joints[7], { maxTorque: 1000, correctionFactor: 0.3 });
    Object.assign(joints[8], { maxForce: 1000, spring: { frequency: 5, dampingRatio: 0.7 } });
    expect(toScene(fromScene(scene))).toStrictEqual(toScene(fromScene(text)));
    expect(toScene(fromScene({ version: 1, world: { gravity: [0, -9.81], loadTolerance: 0.004 } }))).toEqual({
      version: 1,
      bodies: [],
    });
  });
});

describe('the same world comes from', () => {
  const isObject = (value) => value?.constructor === Object;
  const reversed = (_, value) =>
    isObject(value) ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const windows = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  it.each([
    ['an object', JSON.parse(text)],
    ['an object of another realm', runInNewContext(`(${text})`)],
    ['bytes', bytes],
    ['an ArrayBuffer', Uint8Array.from(bytes).buffer],
    ['a view into a larger buffer', Buffer.from(`junk${text}junk`).subarray(4, -4)],
    ['text with a byte-order mark and CRLF', windows],
    ['bytes with a byte-order mark and CRLF', Buffer.from(windows)],
    ['keys in the opposite order', JSON.stringify(JSON.parse(text), reversed, '\t')],
    ['vectors as objects', text.replace(/"position": \[(\S+), (\S+)\]/g, '"position": {"x": $1, "y": $2}')],
  ])('%s', (_, json) => {
    const [world, expected] = [fromScene(json), fromScene(text)];
    expectAlike(world, expected);
    expect(world.hash()).toBe(expected.hash());
  });
});

it('options win over the scene, and are not blamed on it', () => {
  const world = fromScene(text, { backend: 'js', timeStep: 0.01, gravity: undefined });
  expect([world.backend, world.timeStep, world.gravity]).toEqual(['js', 0.01, [0, -10]]);
  expect(() => fromScene(text, { timeStep: 0 })).toThrow(/^timeStep must be/);
});

describe('an error names the place', () => {
  it.each([
    [
      '"version": 1',
      '"version": 2, "lights": []',
      'scene.version is 2, but this carom reads scenes only up to',
    ],
    ['"version": 1,', '', 'scene.version must be 1, but is undefined'],
    ['"joints"', '"joint"', "scene has an unknown key 'joint'. Did you mean 'joints'?"],
    ['"gravity"', '"backend": "js", "gravity"', "scene.world has an unknown key 'backend'"],
    ['"Infinity" }', 'null }', 'scene.world.loadTolerance must be a number'],
    ['"friction"', '"fricton"', "scene.bodies[1] has an unknown key 'fricton'. Did you mean 'friction'?"],
    ['"friction": 0.3', '"friction": "0.3"', 'scene.bodies[1].friction must be a number'],
    ['"density": 4', '"density": -4', 'scene.bodies[1].colliders[0].density must be a number from 0'],
    ['"density": 4', '"fluid": {}', 'scene.bodies[1].colliders[0].sensor must be true'],
    ['"scale": 2', '"scale": [1, 2]', 'scene.bodies[1].colliders[1].shape[1].scale must be of equal size'],
    ['"width": 2', '"widht": 2', "scene.bodies[1].colliders[0].shape has an unknown key 'widht'"],
    ['"segment"', '"line"', "scene.bodies[0].shape.type must be one of 'circle'"],
    ['[0, 0.25]', '[0, 0,25]', 'scene.bodies[2].position has 3 numbers in a row'],
    ['[0, 0.25]', '{"x": 0, "y": 1, "z": 2}', "scene.bodies[2].position has an unknown key 'z'"],
    [
      '"id": "rack"',
      '"id": "door"',
      "scene.bodies[4].id must be unlike that of any other body, but is 'door'",
    ],
    ['"inertia": 2, ', '', 'scene.bodies[3].customMass.inertia must be a number'],
    ['"stepHeight": 0.3', '"stepHeight": -1', 'scene.bodies[10].controller.stepHeight must be'],
    ['"id": "hero"', '"id": "hero", "tag": "hero"', 'scene.bodies[10].tag must be an integer'],
    ['["cart", "wheel"]', '["cart", 3]', 'scene.bodies[10].controller.filter.ignore[1] must be the id of'],
    [
      '"bodyB": "sign"',
      '"bodyB": "sing"',
      "scene.joints[6].bodyB must be the id of an earlier body, but is 'sing'",
    ],
    ['"speed": 0, ', '', 'scene.joints[0].motor.speed must be a number'],
    ['"anchorA": [13, 5],', '', 'scene.joints[2].anchorA must be a vector'],
    ['"axis"', '"anchor": [0, 0], "axis"', 'scene.joints[2].anchor must be left out'],
    ['"maxForce": 1', '"angle": 1', "scene.joints[7] has an unknown key 'angle'"],
    ['"mask": 1', '"test": 1', "scene.raycasters[0].filter has an unknown key 'test'"],
  ])('when %s becomes %s', (from, to, message) => {
    expect(() => fromScene(text.replace(from, to))).toThrow(message);
  });

  /** Calls `visit` with each object or list that the format gives a meaning, and its path. */
  function walk(value, path, visit) {
    if (typeof value !== 'object' || path.endsWith('userData')) return;
    visit(value, path);
    for (const [key, part] of Object.entries(value))
      walk(part, Array.isArray(value) ? `${path}[${key}]` : `${path}.${key}`, visit);
  }

  function errorOf(scene) {
    try {
      fromScene(scene, { backend: 'js' });
    } catch (error) {
      return isClear(error) ? error.message : 'unclear';
    }
    return 'accepted';
  }

  it('of each value that is spoilt, and of an unknown key in each object', () => {
    const scene = JSON.parse(text);
    const misses = [];
    walk(scene, 'scene', (holder, path) => {
      const isList = Array.isArray(holder);
      for (const key of isList ? holder.keys() : [...Object.keys(holder), 'unheardOf']) {
        if (key === 'userData') continue;
        const good = holder[key];
        holder[key] = [[true]];
        const message = errorOf(scene);
        // The engine blames a vector as a whole.
        const place = isList || key === 'unheardOf' ? path : `${path}.${key}`;
        if (!message.startsWith(place)) misses.push(`${path} ${key}: ${message}`);
        if (key === 'unheardOf') delete holder[key];
        else holder[key] = good;
      }
    });
    expect(misses).toEqual([]);
  });

  it.each([
    [undefined, 'scene must be a plain object, or its text or bytes, but is undefined'],
    ['[]', 'scene must be a plain object'],
    [Promise.resolve(text), 'but is an instance of Promise'],
    ['', 'scene is not JSON'],
    [Buffer.from(`\uFEFF${text}`, 'utf16le'), 'scene is not JSON in UTF-8'],
    [{ version: 1, bodies: [{ shape: new Circle({ radius: 1 }) }] }, 'scene.bodies[0].shape must be a plain'],
    [{ version: 1, bodies: [{ controller: {} }] }, 'scene.bodies[0].shape must be given'],
    ['{"version": 1, "bodies": [{"__proto__": {}}]}', "scene.bodies[0] has an unknown key '__proto__'"],
  ])('of what is no scene, %#', (json, message) => expect(() => fromScene(json)).toThrow(message));

  it('of bad syntax, by line and column', () => {
    expect(() => fromScene('\uFEFF\r\n{\r\n  "version": 1,\r\n  }')).toThrow('line 4 column 3');
  });

  it('in a shape', () => {
    expect(() => shapeFromJSON({ type: 'circle' })).toThrow('shape.radius must be a number');
    expect(() => shapeFromJSON({ type: 'constructor' })).toThrow('shape.type must be one of');
  });
});

it('input past a limit is refused before it is read', () => {
  expect(() => fromScene(new ArrayBuffer(2 ** 28 + 1))).toThrow('the limit is 268435456');
  expect(() => fromScene({ version: 1, bodies: [null], joints: new Array(2_000_001) })).toThrow(
    'scene.joints.length must be an integer from 0 to 2000000',
  );
  const deep = '['.repeat(100_000) + ']'.repeat(100_000);
  for (const key of ['userData', 'position', 'shape'])
    expect(() => fromScene(`{"version": 1, "bodies": [{"${key}": ${deep}}]}`)).toThrow(
      `scene.bodies[0].${key}`,
    );
});
