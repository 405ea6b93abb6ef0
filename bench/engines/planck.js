import { Box, Circle, Polygon, RevoluteJoint, RopeJoint, Settings, WeldJoint, World } from 'planck';
import {
  localAnchors,
  notAdapted,
  oncePerShape,
  requirePlainBody,
  requirePlainJoint,
  shapesOf,
  TIME_STEP,
} from './adapter.js';

const { velocityThreshold, maxSubSteps } = Settings;
const TUNED_TOI_SUBSTEPS = 32;
Settings.maxTranslation = 1e6;

const toVector = ([x, y]) => ({ x, y });

const toShape = oncePerShape((shape) => {
  if (shape.kind === 'circle') return new Circle(shape.radius);
  if (shape.kind === 'polygon') return new Polygon(shape.vertices.map(toVector));
  if (shape.kind === 'hull') return new Polygon(shape.points.map(toVector));
  if (shape.kind !== 'box') notAdapted(`${shape.kind}s`);
  return new Box(shape.width / 2, shape.height / 2, { x: shape.x, y: shape.y }, 0);
});

function toJoint(bodyA, bodyB, joint) {
  requirePlainJoint(joint);
  const [localAnchorA, localAnchorB] = localAnchors(joint);
  const ends = { bodyA, bodyB, localAnchorA, localAnchorB };
  if (joint.type === 'weld') return new WeldJoint(ends);
  if (joint.type === 'rope') return new RopeJoint({ ...ends, maxLength: joint.length });
  if (joint.type !== 'revolute') notAdapted(`${joint.type} joints`);
  const [lowerAngle, upperAngle] = joint.limit ?? [0, 0];
  return new RevoluteJoint({ ...ends, enableLimit: joint.limit !== undefined, lowerAngle, upperAngle });
}

export function createWorld({ gravity, sleep, tuned }) {
  Settings.velocityThreshold = tuned ? 0 : velocityThreshold;
  Settings.maxSubSteps = tuned ? TUNED_TOI_SUBSTEPS : maxSubSteps;
  const world = new World({ gravity: { x: gravity[0], y: gravity[1] }, allowSleep: sleep });
  return {
    add(body) {
      requirePlainBody(body);
      const created = world.createBody({
        type: body.type,
        position: { x: body.x, y: body.y },
        angle: body.rotation,
        linearVelocity: { x: body.vx, y: body.vy },
        angularVelocity: body.spin,
        bullet: body.bullet,
      });
      const { density, friction, restitution } = body;
      for (const shape of shapesOf(body))
        created.createFixture(toShape(shape), { density, friction, restitution });
      return created;
    },
    remove: (body) => world.destroyBody(body),
    join: (a, b, joint) => world.createJoint(toJoint(a, b, joint)),
    setVelocity: (body, x, y) => body.setLinearVelocity({ x, y }),
    step: () => world.step(TIME_STEP),
    read(body) {
      const { x, y } = body.getPosition();
      const { x: vx, y: vy } = body.getLinearVelocity();
      return {
        x,
        y,
        rotation: body.getAngle(),
        vx,
        vy,
        spin: body.getAngularVelocity(),
        awake: body.isAwake(),
      };
    },
    countBodies: () => world.getBodyCount(),
    castRay({ x, y, dx, dy, length }) {
      let nearest = Infinity;
      const end = { x: x + dx * length, y: y + dy * length };
      world.rayCast({ x, y }, end, (_fixture, _point, _normal, fraction) => (nearest = fraction));
      return nearest * length;
    },
  };
}
