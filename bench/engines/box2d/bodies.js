import { shapesOf } from '../adapter.js';
import { shapeAdapter } from './shapes.js';

/** Copies a vector out of WebAssembly memory, and frees it. */
function take(vector) {
  const copy = [vector.x, vector.y];
  vector.delete();
  return copy;
}

/** Creates and reads bodies in the Box2D module `b2`. */
export function bodyAdapter(b2) {
  const BODY_TYPES = {
    static: b2.b2BodyType.b2_staticBody,
    kinematic: b2.b2BodyType.b2_kinematicBody,
    dynamic: b2.b2BodyType.b2_dynamicBody,
  };
  const { attach } = shapeAdapter(b2);
  // Making a wrapper for a struct or one of its fields is slow, so each is made once and reused.
  const bodyDef = b2.b2DefaultBodyDef();
  const { position, rotation, linearVelocity } = bodyDef;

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
    bodyDef.isAwake = !body.asleep;
    bodyDef.allowFastRotation = tuned && body.shape.kind === 'circle';
    const id = b2.b2CreateBody(world, bodyDef);
    if (body.damping !== 0) b2.b2Body_SetLinearDamping(id, body.damping);
    if (!body.allowSleep) b2.b2Body_EnableSleep(id, false);
    for (const shape of shapesOf(body)) attach(id, shape, shape.own ? { ...body, ...shape.own } : body);
    return id;
  }

  function read(id) {
    const [x, y] = take(b2.b2Body_GetPosition(id));
    const [vx, vy] = take(b2.b2Body_GetLinearVelocity(id));
    const turn = b2.b2Body_GetRotation(id);
    const angle = Math.atan2(turn.s, turn.c);
    turn.delete();
    const spin = b2.b2Body_GetAngularVelocity(id);
    return { x, y, rotation: angle, vx, vy, spin, awake: b2.b2Body_IsAwake(id) };
  }

  function setVelocity(id, vx, vy) {
    linearVelocity.Set(vx, vy);
    b2.b2Body_SetLinearVelocity(id, linearVelocity);
  }

  return { add, read, setVelocity };
}
