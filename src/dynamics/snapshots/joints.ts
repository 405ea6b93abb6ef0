// The table `joints`. Every type has the same columns.
import { checkChoice, checkInteger, checkRange, refuse } from '../../math/checks.js';
import { blankJoint, JOINT_OPTIONS } from '../state/joint-options.js';
import { JOINT_TYPE_NAMES, JointField, JointType, type JointTypeName, Part } from '../state/joint-record.js';
import type { Row } from './format.js';
import type { Loading, Saving } from './parts.js';

/** The name of each stored field, in the order of the fields: those of the options, and those that no option sets. */
const COLUMNS = /* @__PURE__ */ (() => {
  const fields: Record<string, JointField> = {
    parts: JointField.Parts,
    localBX: JointField.LocalBX,
    localBY: JointField.LocalBY,
    firstImpulse: JointField.AlongImpulse,
    secondImpulse: JointField.AcrossImpulse,
    thirdImpulse: JointField.AngleImpulse,
    reactionX: JointField.ReactionX,
    reactionY: JointField.ReactionY,
    reactionTurn: JointField.ReactionTurn,
    axisX: JointField.AxisX,
    axisY: JointField.AxisY,
    limitImpulse: JointField.LimitImpulse,
    motorImpulse: JointField.MotorImpulse,
    springImpulse: JointField.SpringImpulse,
    ratio: JointField.Ratio,
    groundBX: JointField.GroundBX,
    groundBY: JointField.GroundBY,
    jointA: JointField.JointA,
    jointB: JointField.JointB,
    age: JointField.Age,
  };
  for (const { field, columns } of Object.values(JOINT_OPTIONS).flatMap((options) =>
    Object.values(options),
  )) {
    columns.forEach((name, i) => (fields[name] = field + i));
  }
  return Object.entries(fields).sort((a, b) => a[1] - b[1]);
})();

/** Writes the table `joints`. */
export function saveJoints({ state: { bodies, joints }, writer }: Saving): void {
  const offsets = joints.byId.all().map((slot) => slot * JointField.Size);
  const column = (name: string, valueAt: (at: number) => number): void =>
    writer.column(name, 'f64', (values) => offsets.forEach((at, row) => (values[row] = valueAt(at))));
  writer.table('joints', offsets.length);
  if (offsets.length === 0) return;
  for (const [name, field] of COLUMNS)
    if (!(writer.isForHash && name === 'tag')) column(name, (at) => joints.data[at + field]);
  column('id', (at) => joints.id(at));
  column('type', (at) => joints.type(at));
  column('bodyA', (at) => bodies.id(joints.body(at, 0)));
  column('bodyB', (at) => bodies.id(joints.body(at, 1)));
}

/** Checks the joints, and returns the function that loads them. A missing field is as in a blank joint. */
export function loadJoints({ state, reader, world }: Loading): () => void {
  const table = reader.table('joints');
  table.ids(world.nextJoint);
  const rows = table.toRows();
  checkJoints(rows, new Set(table.rows > 0 ? reader.table('bodies').column('id', 'f64') : []));

  return () => {
    const { bodies, joints } = state;
    for (const row of rows) {
      const record = blankJoint(row.id, row.type);
      for (const [name, field] of COLUMNS) record[field] = row[name] ?? record[field];
      joints.add(record, bodies.byId.slotOf(row.bodyA), bodies.byId.slotOf(row.bodyB));
    }
    joints.nextId = world.nextJoint;
  };
}

function checkJoints(rows: readonly Row[], bodyIds: ReadonlySet<number>): void {
  const types = new Map<number, JointTypeName>();
  for (const row of rows) {
    const { id, bodyA, bodyB } = row;
    const type: JointType = checkInteger(row.type, 'joints.type', 0, JOINT_TYPE_NAMES.length - 1);
    types.set(id, JOINT_TYPE_NAMES[type]);
    if (!bodyIds.has(bodyA) || !bodyIds.has(bodyB) || (bodyA === bodyB && type !== JointType.Mouse)) {
      refuse([bodyA, bodyB], `The bodies of joint ${id}`, 'two of the world', RangeError);
    }
    for (const name in row) checkRange(row[name], name, -Infinity, Infinity);
    checkInteger(row.parts ?? 0, 'parts', 0, Part.Limit | Part.Motor | Part.Spring);
    for (const geared of type === JointType.Gear ? [row.jointA, row.jointB] : []) {
      checkChoice(types.get(geared), 'The type of a geared joint', ['revolute', 'prismatic']);
    }
  }
}
