// The table `joints`. Every type has the same columns.
import { checkInteger } from '../../math/checks.js';
import { checkJoints, describeJoint, rebuildJoint } from '../api/joints/describe.js';
import type { Loading, Saving } from './snapshot.js';

/** By the number in the column `type`. */
const TYPES = ['revolute', 'prismatic', 'distance', 'weld', 'wheel', 'motor', 'mouse', 'pulley', 'gear'];

export function saveJoints({ sim, writer, handles }: Saving): void {
  handles.joints = new Map(sim.joints.byId);
  const rows = [...handles.joints.values()].map((joint) => {
    const { id, type, bodyA, bodyB, fields } = describeJoint(joint);
    return Object.assign(fields, { id, type: TYPES.indexOf(type), bodyA, bodyB });
  });
  writer.rows('joints', rows);
}

export function loadJoints({ sim, reader, known, world }: Loading): () => void {
  const table = reader.table('joints');
  table.ids(world.nextJoint);
  const descriptions = table.toRows().map((fields) => {
    const type = TYPES[checkInteger(fields.type, 'joints.type', 0, TYPES.length - 1)];
    return { id: fields.id, type, bodyA: fields.bodyA, bodyB: fields.bodyB, fields };
  });
  const bodies = new Set(table.rows > 0 ? reader.table('bodies').column('id', 'f64') : []);
  checkJoints(descriptions, (id) => bodies.has(id));
  const old = known?.joints ?? new Map(sim.joints.byId);

  return () => {
    for (const description of descriptions) rebuildJoint(sim, description, old.get(description.id));
    sim.joints.nextId = world.nextJoint;
  };
}
