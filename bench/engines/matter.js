import Matter from 'matter-js';
import { Unsupported } from '../simulation.js';
import { notAdapted, requirePlainBody, requirePlainJoint, shapesOf, TIME_STEP } from './adapter.js';

const { Bodies, Body, Composite, Constraint, Engine, Resolver } = Matter;

/** matter-js is tuned for pixels and milliseconds, and gives velocities in pixels a step. */
const PIXELS = 50;
const SPEED = PIXELS * TIME_STEP;
const RESTING_THRESHOLD = Resolver._restingThresh;

function toPart(shape) {
  if (shape.kind === 'circle') return Bodies.circle(0, 0, shape.radius * PIXELS);
  if (shape.kind === 'polygon') {
    return Body.create({ vertices: shape.vertices.map(([x, y]) => ({ x: x * PIXELS, y: y * PIXELS })) });
  }
  if (shape.kind !== 'box') notAdapted(`${shape.kind}s`);
  return Bodies.rectangle(shape.x * PIXELS, shape.y * PIXELS, shape.width * PIXELS, shape.height * PIXELS);
}

function createBody(body, tuned) {
  requirePlainBody(body);
  const parts = shapesOf(body).map(toPart);
  const created = parts.length > 1 ? Body.create({ parts }) : parts[0];
  Body.setPosition(created, { x: body.x * PIXELS, y: body.y * PIXELS });
  Body.setAngle(created, body.rotation);
  Body.setDensity(created, created.density * body.density);
  // Its circles are polygons, which an impact sets spinning. Its own Newton's cradle locks them like this.
  if (tuned && body.shape.kind === 'circle') Body.setInertia(created, Infinity);
  if (body.type === 'dynamic') {
    Body.setVelocity(created, { x: body.vx * SPEED, y: body.vy * SPEED });
    Body.setAngularVelocity(created, body.spin * TIME_STEP);
  } else {
    Body.setStatic(created, true);
  }
  Object.assign(created, { friction: body.friction, restitution: body.restitution, frictionAir: 0 });
  if (body.friction === 0) created.frictionStatic = 0;
  return created;
}

/** It has no kinematic bodies, so a static one is moved before each step. */
function drive(created, { vx, vy, spin }) {
  Body.translate(created, { x: vx * SPEED, y: vy * SPEED }, true);
  Body.setAngle(created, created.angle + spin * TIME_STEP, true);
}

function pin(bodyA, bodyB, [x, y]) {
  const [pointA, pointB] = [bodyA, bodyB].map(({ position }) => ({
    x: x * PIXELS - position.x,
    y: y * PIXELS - position.y,
  }));
  return Constraint.create({ bodyA, bodyB, pointA, pointB, length: 0, stiffness: 0.7 });
}

/** Its one constraint holds two points at a distance. A hinge is one pin, and a weld is two. */
function toConstraints(bodyA, bodyB, joint) {
  requirePlainJoint(joint);
  if (joint.limit) throw new Unsupported('has no joint limits');
  if (joint.type === 'rope') throw new Unsupported('has no ropes');
  if (joint.type === 'revolute') return [pin(bodyA, bodyB, joint.at)];
  if (joint.type !== 'weld') notAdapted(`${joint.type} joints`);
  const [x, y] = joint.at;
  return [-0.5, 0.5].map((offset) => pin(bodyA, bodyB, [x, y + offset]));
}

/** Its ray query gives no distance, and it has no sweep. */
export function createWorld({ gravity, sleep, tuned }) {
  Resolver._restingThresh = tuned ? 0.001 : RESTING_THRESHOLD;
  const engine = Engine.create({
    gravity: { x: gravity[0], y: gravity[1], scale: PIXELS / 1e6 },
    enableSleeping: sleep,
  });
  const kinematic = new Map();
  return {
    add(body) {
      const created = createBody(body, tuned);
      if (body.type === 'kinematic') kinematic.set(created, body);
      Composite.add(engine.world, created);
      return created;
    },
    remove: (body) => Composite.remove(engine.world, body),
    join: (a, b, joint) => Composite.add(engine.world, toConstraints(a, b, joint)),
    step() {
      for (const [created, body] of kinematic) drive(created, body);
      Engine.update(engine, 1000 * TIME_STEP);
    },
    read(body) {
      const velocity = Body.getVelocity(body);
      return {
        x: body.position.x / PIXELS,
        y: body.position.y / PIXELS,
        rotation: body.angle,
        vx: velocity.x / SPEED,
        vy: velocity.y / SPEED,
        spin: Body.getAngularVelocity(body) / TIME_STEP,
        awake: !body.isSleeping,
      };
    },
    countBodies: () => engine.world.bodies.length,
  };
}
