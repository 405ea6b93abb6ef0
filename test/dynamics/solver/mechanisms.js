import { Circle, Rectangle, World } from 'carom';
import { seeded } from '../rigs.js';

const TYPES = ['revolute', 'prismatic', 'distance', 'weld', 'wheel', 'motor', 'mouse', 'pulley', 'gear'];

/**
 * Bodies whose masses span six orders of magnitude, held by joints of all types, with anchors far off and with loops.
 * Nothing in it can give energy: its motors only brake, its mouse joints have no pull, and its springs start at rest.
 */
export function randomMechanism(seed, options = {}) {
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random(0, list.length))];
  const g = pick([0, 10]);
  const world = new World({ gravity: [0, -g], allowSleep: false, ...options });
  const ground = world.createBody({ type: 'static' });
  const reach = pick([0.5, 3, 10]);
  const point = ({ x, y }) => [x + random(-reach, reach), y + random(-reach, reach)];
  const bodies = Array.from({ length: Math.floor(random(2, 8)) }, () => {
    const size = 10 ** random(-1.3, 0.3);
    return world.createBody({
      shape:
        random() < 0.5
          ? new Circle({ radius: size })
          : new Rectangle({ width: size, height: size * random(0.2, 2) }),
      position: [random(-3, 3), random(-3, 3)],
      rotation: random(0, 7),
      velocity: [random(-3, 3), random(-3, 3)],
      angularVelocity: random(-3, 3),
      mass: 10 ** random(-3, 3),
      group: -1,
    });
  });

  function join(bodyA, bodyB) {
    const type = pick(TYPES);
    const strength = bodyB.mass * 10 ** random(-1, 3);
    const drive = (key, limit) => ({
      limit: random() < 0.4 ? limit : null,
      motor: random() < 0.3 ? { speed: 0, [key]: strength } : null,
      spring: random() < 0.3 ? { frequency: random(0.5, 20), dampingRatio: random(0, 1) } : null,
    });
    const range = [-random(0, 1), random(0, 1)];
    const [anchor, other, axis] = [point(bodyB), point(bodyA), [random(-1, 1), random(-1, 1)]];
    const length = Math.hypot(anchor[0] - other[0], anchor[1] - other[1]);
    const [jointA, jointB] = world.joints
      .filter((joint) => ['revolute', 'prismatic'].includes(joint.type))
      .slice(-2);
    const ends = { bodyA, bodyB };
    const made = {
      revolute: () => ({ ...ends, anchor, ...drive('maxTorque', range) }),
      prismatic: () => ({ ...ends, anchor, axis, ...drive('maxForce', range) }),
      distance: () => ({ ...ends, anchorA: other, anchorB: anchor, ...drive('maxForce', [0, length]) }),
      weld: () => ({ ...ends, anchor, spring: drive().spring }),
      wheel: () => ({ ...ends, anchor, axis, ...drive('maxTorque', range) }),
      motor: () => ({ ...ends, maxForce: strength, maxTorque: strength, correctionFactor: 0 }),
      mouse: () => ({ bodyB, target: anchor, maxForce: strength }),
      pulley: () => ({
        ...ends,
        anchorA: other,
        anchorB: anchor,
        groundAnchorA: [other[0], 30],
        groundAnchorB: [anchor[0], 30],
        ratio: random(0.5, 2),
      }),
      gear: () =>
        jointB && jointA.bodyB !== jointB.bodyB && { jointA, jointB, ratio: pick([-1, 1]) * random(0.3, 3) },
    }[type]();
    if (made) world.createJoint({ type, ...made });
  }

  bodies.forEach((body, i) => join(pick([ground, ...bodies.slice(0, i)]), body));
  for (let loops = Math.floor(random(0, 4)); loops > 0; loops--) {
    const bodyB = pick(bodies);
    join(pick([ground, ...bodies.filter((body) => body !== bodyB)]), bodyB);
  }
  return { world, bodies, g };
}
