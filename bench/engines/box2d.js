import createBox2D from 'box2d3-wasm';
import { Unsupported } from '../simulation.js';
import { oncePerShape, shapesOf, TIME_STEP } from './adapter.js';

const SUB_STEPS = 4;
const NO_SPEED_CAP = 1e6;

const b2 = await createBox2D({ pthreadCount: 0 });

// Making a wrapper for a struct or one of its fields is slow, so each is made once and reused.
const bodyDef = b2.b2DefaultBodyDef();
const { position, rotation, linearVelocity } = bodyDef;
const shapeDef = b2.b2DefaultShapeDef();
const { material } = shapeDef;
const hingeDef = b2.b2DefaultRevoluteJointDef();
const filter = b2.b2DefaultQueryFilter();
const origin = new b2.b2Vec2();
const translation = new b2.b2Vec2();

const BODY_TYPES = {
  static: b2.b2BodyType.b2_staticBody,
  kinematic: b2.b2BodyType.b2_kinematicBody,
  dynamic: b2.b2BodyType.b2_dynamicBody,
};

const toGeometry = oncePerShape((shape) => {
  if (shape.kind === 'circle') {
    const circle = new b2.b2Circle();
    circle.center.Set(0, 0);
    circle.radius = shape.radius;
    return circle;
  }
  if (shape.kind === 'box') {
    origin.Set(shape.x, shape.y);
    return b2.b2MakeOffsetBox(shape.width / 2, shape.height / 2, origin, b2.b2Rot_identity);
  }
  const points = shape.vertices.map(([x, y]) => new b2.b2Vec2(x, y));
  const hull = b2.b2ComputeHull(points);
  const polygon = b2.b2MakePolygon(hull, 0);
  for (const temporary of [hull, ...points]) temporary.delete();
  return polygon;
});

/** Copies a vector out of WebAssembly memory, and frees it. */
function take(vector) {
  const copy = [vector.x, vector.y];
  vector.delete();
  return copy;
}

function read(id) {
  const [x, y] = take(b2.b2Body_GetPosition(id));
  const [vx, vy] = take(b2.b2Body_GetLinearVelocity(id));
  const turn = b2.b2Body_GetRotation(id);
  const angle = Math.atan2(turn.s, turn.c);
  turn.delete();
  return { x, y, rotation: angle, vx, vy, awake: b2.b2Body_IsAwake(id) };
}

function add(world, body, tuned) {
  bodyDef.type = BODY_TYPES[body.type];
  position.x = body.x;
  position.y = body.y;
  rotation.c = Math.cos(body.rotation);
  rotation.s = Math.sin(body.rotation);
  linearVelocity.x = body.vx;
  linearVelocity.y = body.vy;
  bodyDef.angularVelocity = body.spin;
  bodyDef.isBullet = body.bullet;
  bodyDef.allowFastRotation = tuned && body.shape.kind === 'circle';
  shapeDef.density = body.density;
  material.friction = body.friction;
  material.restitution = body.restitution;
  const id = b2.b2CreateBody(world, bodyDef);
  for (const shape of shapesOf(body)) {
    if (shape.kind === 'circle') b2.b2CreateCircleShape(id, shapeDef, toGeometry(shape));
    else b2.b2CreatePolygonShape(id, shapeDef, toGeometry(shape));
  }
  return id;
}

function hinge(world, a, b, x, y) {
  const { base } = hingeDef;
  const [stateA, stateB] = [read(a), read(b)];
  base.bodyIdA = a;
  base.bodyIdB = b;
  base.localFrameA.p.Set(x - stateA.x, y - stateA.y);
  base.localFrameB.p.Set(x - stateB.x, y - stateB.y);
  b2.b2CreateRevoluteJoint(world, hingeDef);
}

function castRay(world, { x, y, dx, dy, length }) {
  origin.x = x;
  origin.y = y;
  translation.x = dx * length;
  translation.y = dy * length;
  const result = b2.b2World_CastRayClosest(world, origin, translation, filter);
  const distance = result.hit ? result.fraction * length : Infinity;
  result.delete();
  return distance;
}

const proxy = new b2.b2ShapeProxy();
proxy.count = 4;
proxy.radius = 0;
let nearestFraction = Infinity;

function keepNearest({ fraction }) {
  nearestFraction = Math.min(nearestFraction, fraction);
  return nearestFraction;
}

function sweep(world, { width, height }, { x, y, dx, dy, length }) {
  for (let corner = 0; corner < 4; corner++) {
    origin.x = x + (corner === 1 || corner === 2 ? width : -width) / 2;
    origin.y = y + (corner >= 2 ? height : -height) / 2;
    proxy.setPoint(corner, origin);
  }
  translation.x = dx * length;
  translation.y = dy * length;
  nearestFraction = Infinity;
  b2.b2World_CastShape(world, proxy, translation, filter, keepNearest);
  return nearestFraction * length;
}

export function createWorld({ gravity, sleep, tuned = false }) {
  const worldDef = b2.b2DefaultWorldDef();
  worldDef.gravity.Set(...gravity);
  worldDef.enableSleep = sleep;
  worldDef.maximumLinearSpeed = NO_SPEED_CAP;
  if (tuned) worldDef.restitutionThreshold = 0;
  const world = b2.b2CreateWorld(worldDef);
  worldDef.delete();
  if (world.index1 === 0) throw new Unsupported('cannot hold so many worlds');
  return {
    add: (body) => add(world, body, tuned),
    remove: (id) => b2.b2DestroyBody(id),
    hinge: (a, b, x, y) => hinge(world, a, b, x, y),
    step: () => b2.b2World_Step(world, TIME_STEP, SUB_STEPS),
    read,
    countBodies: () => b2.b2World_GetCounters(world).bodyCount,
    castRay: (cast) => castRay(world, cast),
    sweep: (box, cast) => sweep(world, box, cast),
    free: () => b2.b2DestroyWorld(world),
  };
}
