// Worlds with some of everything, made through the API alone.
import { Capsule, CharacterController, Rectangle, World } from 'carom';
import { anyShape } from '../reference-geometry.js';
import * as samples from './samples.js';

/**
 * A world whose numbers have two decimals, as if typed. With `isSpread`, nothing touches, and no lock fights a
 * joint, so that a small difference stays small.
 */
export function randomWorld(random, { isSpread = false } = {}) {
  const number = (min, max) => Math.round(random.between(min, max) * 100) / 100;
  const point = (reach) => [number(-reach, reach), number(-reach, reach)];
  const some = (options, share) => Object.fromEntries(Object.entries(options).filter(() => random() < share));
  const times = (most, make) => Array.from({ length: Math.floor(random() * (most + 1)) }, make);
  const apart = isSpread ? { mask: 0 } : {};
  function material() {
    const options = some(samples.COLLIDER, 0.1);
    return { ...options, ...(options.fluid && { sensor: true }), ...apart };
  }

  const world = new World(some(samples.WORLD, 0.3));
  const floor = new Rectangle({ width: 40, height: 1 });
  const ground = world.createBody({ type: 'static', shape: floor, position: [0, -9], ...apart });
  function addBody() {
    const body = world.createBody({
      ...some(samples.BODY, 0.1),
      ...some({ friction: 0.2, density: 3 }, 0.5),
      ...some({ rotation: number(-4, 4), velocity: point(3), angularVelocity: number(-2, 2) }, 0.6),
      ...apart,
      ...(isSpread && { type: 'dynamic', lockX: false, lockY: false, fixedRotation: false }),
      position: point(7),
      shape: times(2, () => anyShape(random, { spread: 1 })),
      colliders: times(2, () => ({ shape: anyShape(random, { spread: 1 }), ...material() })),
    });
    if (random() < 0.15) {
      body.setMassData({ mass: number(1, 9), inertia: number(1, 9), centroid: point(1) });
      body.position = point(7);
      if (random() < 0.3) body.mass = 3;
    }
    return body;
  }
  function addCharacter() {
    const { body } = new CharacterController(world, {
      shape: new Capsule({ length: 1, radius: 0.3, position: point(0.5) }),
      position: point(7),
      ...some({ ...samples.CHARACTER, filter: { ignore: random.pick(world.bodies) } }, 0.4),
    });
    Object.assign(body.colliders[0], some({ friction: 0, category: 2, userData: 'hull' }, 0.5), apart);
    if (random() < 0.5) body.addCollider(anyShape(random, { spread: 1 }), { sensor: true, ...apart });
    Object.assign(
      body,
      some({ tag: 5, userData: 'hero', bullet: true, linearDamping: 1, scale: [-1, 1] }, 0.3),
    );
    body.position = point(7);
  }
  function addJoint(type, bodyA, bodyB) {
    const options = { ...samples.REQUIRED[type], ...some(samples.JOINTS[type], 0.4) };
    for (const key of ['anchor', 'anchorA', 'anchorB']) if (key in options) options[key] = point(7);
    if (options.axis) options.axis = [random.pick([1, -1]), random.pick([0, 1, -2, 3])];
    const ends = type === 'mouse' && random() < 0.7 ? { body: bodyB } : { bodyA, bodyB };
    return world.createJoint({ type, ...ends, ...options });
  }

  const bodies = [addBody(), addBody()];
  times(8, () => (random() < 0.2 ? addCharacter() : bodies.push(addBody())));
  const types = Object.keys(samples.JOINTS).filter((type) => type !== 'gear');
  bodies.forEach((body, i) => {
    if (random() < 0.7) addJoint(random.pick(types), random.pick([ground, ...bodies.slice(0, i)]), body);
  });
  if (random() < 0.5) {
    const [jointA, jointB] = [addBody(), addBody()].map((wheel, i) => {
      const pair = i === 0 || random() < 0.5 ? [ground, wheel] : [wheel, ground];
      return addJoint(random.pick(['revolute', 'prismatic']), ...pair);
    });
    world.createJoint({ type: 'gear', jointA, jointB, ...some(samples.JOINTS.gear, 0.5) });
  }
  times(2, () => {
    const filter = some({ ...samples.FILTER, ignore: random.pick(bodies) }, 0.5);
    world.createRaycaster(random.pick(bodies), { maxDistance: Infinity, offset: point(1), filter });
  });
  if (random() < 0.2) random.pick(bodies).enabled = false;
  return world;
}
