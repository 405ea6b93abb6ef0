import { localAnchors } from '../adapter.js';

const LARGEST_FLOAT = 3e38;

/** Box2D's name for each type of joint, and for the two ends of its limit. */
const TYPES = {
  revolute: { name: 'Revolute', limitFields: ['lowerAngle', 'upperAngle'] },
  prismatic: { name: 'Prismatic', limitFields: ['lowerTranslation', 'upperTranslation'] },
  wheel: { name: 'Wheel', limitFields: ['lowerTranslation', 'upperTranslation'] },
  distance: { name: 'Distance', limitFields: ['minLength', 'maxLength'] },
  weld: { name: 'Weld' },
};

/** Box2D's rope is a distance joint with a limit, and a spring of no stiffness. */
const asDistanceJoint = (rope) => ({
  ...rope,
  type: 'distance',
  limit: [0, rope.length],
  spring: { frequency: 0, dampingRatio: 0 },
});

/** Both frames point along the axis in the world, which makes the bodies' first pose the rest pose. */
function setFrames({ localFrameA, localFrameB }, joint) {
  const { a, b, axis: [axisX, axisY] = [1, 0] } = joint;
  const [anchorA, anchorB] = localAnchors(joint);
  for (const [frame, anchor, { rotation = 0 }] of [
    [localFrameA, anchorA, a],
    [localFrameB, anchorB, b],
  ]) {
    const turn = Math.atan2(axisY, axisX) - rotation;
    frame.p.Set(anchor.x, anchor.y);
    Object.assign(frame.q, { c: Math.cos(turn), s: Math.sin(turn) });
  }
}

/** A motor turns with a torque or slides with a force. */
const motorSettings = ({ speed, maxTorque, maxForce }) => ({
  motorSpeed: speed,
  [maxForce === undefined ? 'maxMotorTorque' : 'maxMotorForce']: Math.min(
    maxForce ?? maxTorque,
    LARGEST_FLOAT,
  ),
});

/** The fields of the joint's definition, apart from its bodies and frames. */
function settingsOf({ type, at, to, limit, motor, spring }) {
  if (type === 'weld') {
    return { angularHertz: spring?.frequency ?? 0, angularDampingRatio: spring?.dampingRatio ?? 0 };
  }
  const [lower, upper] = TYPES[type].limitFields;
  return {
    enableLimit: limit !== undefined,
    enableMotor: motor !== undefined,
    enableSpring: spring !== undefined,
    ...(to && { length: Math.hypot(to[0] - at[0], to[1] - at[1]) }),
    ...(limit && { [lower]: limit[0], [upper]: limit[1] }),
    ...(motor && motorSettings(motor)),
    ...(spring && { hertz: spring.frequency, dampingRatio: spring.dampingRatio }),
  };
}

/** Creates joints in the Box2D module `b2`. */
export function jointAdapter(b2) {
  function join(world, a, b, described) {
    const joint = described.type === 'rope' ? asDistanceJoint(described) : described;
    const { name } = TYPES[joint.type];
    const definition = b2[`b2Default${name}JointDef`]();
    const { base } = definition;
    base.bodyIdA = a;
    base.bodyIdB = b;
    setFrames(base, joint);
    b2[`b2Create${name}Joint`](world, Object.assign(definition, settingsOf(joint)));
    definition.delete();
  }
  return { join };
}
