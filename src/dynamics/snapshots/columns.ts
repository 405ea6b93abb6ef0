// Which fields of the stores a snapshot holds, under which names. Writing, checking, reading and hashing all follow
// these lists. A name keeps its meaning for ever: give a field that changes meaning a new one.
import { Box } from '../../broadphase/box.js';
import { grow, NO_INTS } from '../../math/buffers.js';
import { BodyField } from '../state/body-store.js';
import { ColliderField, ColliderMeta, Rule } from '../state/collider-store.js';
import { Contact, ContactPoint, ContactPose } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import type { ColumnType, Values } from './format.js';
import { gatherDoubles, gatherWords, scatterDoubles, scatterWords } from './gather.js';
import type { Table } from './reader.js';
import type { Writer } from './writer.js';

/** An array of records: its type of column, the size of a record, and how to get it. Floats are copied as words. */
type Store = readonly [type: ColumnType, size: number, get: (state: State) => Float64Array | Int32Array];

/** Groups of columns that come from one store and share a range, which holds all that a world can reach. */
export type Columns = readonly (readonly [Store, min: number, max: number, fields: Record<string, number>])[];

const BODY: Store = ['f64', BodyField.Size, (state) => state.bodies.data];
const COLLIDER: Store = ['f64', ColliderField.Size, (state) => state.colliders.data];
const COLLIDER_META: Store = ['i32', ColliderMeta.Size, (state) => state.colliders.meta];
const BOX: Store = ['f64', Box.Size, (state) => state.colliders.boxes];
const POSE: Store = ['f64', Contact.Size >> 1, (state) => state.contacts.doubles];
const CONTACT: Store = ['f32', Contact.Size, (state) => state.contacts.ints];
const CONTACT_INT: Store = ['i32', Contact.Size, (state) => state.contacts.ints];

export const BODY_COLUMNS: Columns = [
  [
    BODY,
    -1e15,
    1e15,
    {
      x: BodyField.X,
      y: BodyField.Y,
      previousX: BodyField.PreviousX,
      previousY: BodyField.PreviousY,
      centroidX: BodyField.CentroidX,
      centroidY: BodyField.CentroidY,
      targetX: BodyField.TargetX,
      targetY: BodyField.TargetY,
      gravityScale: BodyField.GravityScale,
    },
  ],
  [
    BODY,
    -1e30,
    1e30,
    {
      angle: BodyField.Angle,
      previousAngle: BodyField.PreviousAngle,
      targetAngle: BodyField.TargetAngle,
      velocityX: BodyField.VelocityX,
      velocityY: BodyField.VelocityY,
      spin: BodyField.Spin,
    },
  ],
  [BODY, -1e100, 1e100, { forceX: BodyField.ForceX, forceY: BodyField.ForceY, torque: BodyField.Torque }],
  [
    BODY,
    0,
    1e12,
    {
      linearDamping: BodyField.LinearDamping,
      angularDamping: BodyField.AngularDamping,
      groundFriction: BodyField.GroundFriction,
    },
  ],
  [BODY, 0, 1e20, { mass: BodyField.Mass, givenMass: BodyField.GivenMass }],
  [BODY, 0, 1e100, { inertia: BodyField.Inertia, restTime: BodyField.RestTime }],
];

export const COLLIDER_COLUMNS: Columns = [
  [
    COLLIDER,
    0,
    1e12,
    {
      density: ColliderField.Density,
      friction: ColliderField.Friction,
      restitution: ColliderField.Restitution,
      rollingResistance: ColliderField.RollingResistance,
    },
  ],
  [COLLIDER, -1e12, 1e12, { surfaceSpeed: ColliderField.SurfaceSpeed }],
  [COLLIDER, -1.001, 1.001, { oneWayX: ColliderField.OneWayX, oneWayY: ColliderField.OneWayY }],
  [COLLIDER_META, 0, 1, { sensor: ColliderMeta.Sensor }],
  [
    COLLIDER_META,
    0,
    Rule.Max,
    { frictionRule: ColliderMeta.FrictionRule, restitutionRule: ColliderMeta.RestitutionRule },
  ],
  [
    COLLIDER_META,
    -1e10,
    1e10,
    { category: ColliderMeta.Category, mask: ColliderMeta.Mask, group: ColliderMeta.Group },
  ],
  [BOX, -1e100, 1e100, { minX: Box.MinX, minY: Box.MinY, maxX: Box.MaxX, maxY: Box.MaxY }],
];

/** Of the contacts that the solver has. */
export const IMPULSE_COLUMNS: Columns = [
  [CONTACT, 0, 1e39, { total: Contact.Impulse, normal: Contact.FirstPoint + ContactPoint.Impulse }],
  [CONTACT, -1e39, 1e39, { tangent: Contact.TangentImpulse, rolling: Contact.RollingImpulse }],
];

/** Of those of them that have two points. */
export const SECOND_IMPULSE_COLUMNS: Columns = [
  [CONTACT, 0, 1e39, { normal: Contact.SecondPoint + ContactPoint.Impulse }],
];

/** Of the contacts whose manifold can be reused. */
export const MANIFOLD_COLUMNS: Columns = [
  [
    POSE,
    -1e30,
    1e30,
    {
      offsetX: ContactPose.OffsetX,
      offsetY: ContactPose.OffsetY,
      angleA: ContactPose.AngleA,
      angleB: ContactPose.AngleB,
    },
  ],
  [CONTACT, -1.001, 1.001, { normalX: Contact.NormalX, normalY: Contact.NormalY }],
  [
    CONTACT,
    -1e30,
    1e30,
    {
      x: Contact.FirstPoint + ContactPoint.X,
      y: Contact.FirstPoint + ContactPoint.Y,
      separation: Contact.FirstPoint + ContactPoint.Separation,
    },
  ],
  [CONTACT_INT, -1e10, 1e10, { feature: Contact.FirstPoint + ContactPoint.Id }],
];

/** Of those of them that have two points. */
export const SECOND_POINT_COLUMNS: Columns = [
  [
    CONTACT,
    -1e30,
    1e30,
    {
      x: Contact.SecondPoint + ContactPoint.X,
      y: Contact.SecondPoint + ContactPoint.Y,
      separation: Contact.SecondPoint + ContactPoint.Separation,
    },
  ],
  [CONTACT_INT, -1e10, 1e10, { feature: Contact.SecondPoint + ContactPoint.Id }],
];

/** Adds to the writer's table the columns of the records in `slots`. */
export function writeColumns(writer: Writer, state: State, columns: Columns, slots: Int32Array): void {
  let starts = slots;
  let lastSize = 1;
  for (const [[type, size, get], , , fields] of columns) {
    if (size !== lastSize) starts = startsOf(slots, (lastSize = size));
    for (const name in fields) {
      writer.column(name, type, (values) =>
        type === 'f64'
          ? gatherDoubles(values, get(state), starts, fields[name])
          : gatherWords(wordsOf(values), get(state), starts, fields[name]),
      );
    }
  }
}

/** Throws if a value is out of its column's range. */
export function checkColumns(table: Table, columns: Columns): void {
  for (const [[type], min, max, fields] of columns)
    for (const name in fields) table.checked(name, type, min, max);
}

/** Copies the rows of a checked table into the records in `slots`. */
export function readColumns(table: Table, state: State, columns: Columns, slots: Int32Array): void {
  let starts = slots;
  let lastSize = 1;
  for (const [[type, size, get], , , fields] of columns) {
    if (size !== lastSize) starts = startsOf(slots, (lastSize = size));
    for (const name in fields) {
      const values = table.stored(name, type);
      if (type === 'f64') scatterDoubles(values, get(state), starts, fields[name]);
      else scatterWords(wordsOf(values), get(state), starts, fields[name]);
    }
  }
}

let spareStarts = NO_INTS;

/** Where each record starts, in memory that the next call reuses. Multiplying for every field would double the cost. */
function startsOf(slots: Int32Array, size: number): Int32Array {
  const starts = (spareStarts = grow(spareStarts, slots.length)).subarray(0, slots.length);
  for (let i = 0; i < starts.length; i++) starts[i] = Math.imul(slots[i], size);
  return starts;
}

function wordsOf({ buffer, byteOffset, length }: Values): Int32Array {
  return new Int32Array(buffer, byteOffset, length);
}
