// Which fields of the stores a snapshot holds, under which names. Writing, checking, reading and hashing all follow
// these lists. A name keeps its meaning for ever: give a field that changes meaning a new one.
import { Box } from '../../broadphase/box.js';
import { BODY_OPTIONS } from '../state/body-options.js';
import { BodyField, BodyMeta } from '../state/body-store.js';
import { COLLIDER_OPTIONS } from '../state/collider-options.js';
import { ColliderField, ColliderMeta } from '../state/collider-store.js';
import { Contact, ContactPoint, ContactPose } from '../state/contact-store.js';
import { type OptionTable, Storage } from '../state/option-table.js';
import type { State } from '../state/state.js';
import { type ColumnType, wordsOf } from './format.js';
import { gatherDoubles, gatherWords, scatterDoubles, scatterWords } from './gather.js';
import type { Table } from './reader.js';
import type { Writer } from './writer.js';

/** An array of records: its type of column, the size of a record, and how to get it. Floats are copied as words. */
type Store = readonly [type: ColumnType, size: number, get: (state: State) => Float64Array | Int32Array];

/** Groups of columns that come from one store and share a range, which holds all that a world can reach. A missing column is zero, or `missing`. */
export type Columns = readonly (readonly [
  Store,
  min: number,
  max: number,
  fields: Record<string, number>,
  missing?: number,
])[];

/** The two columns of a vector, whose x is at `field`. */
const pair = (name: string, field: number): Record<string, number> => ({
  [`${name}X`]: field,
  [`${name}Y`]: field + 1,
});

const BODY: Store = ['f64', BodyField.Size, (state) => state.bodies.data];
const BODY_META: Store = ['i32', BodyMeta.Size, (state) => state.bodies.meta];
const COLLIDER: Store = ['f64', ColliderField.Size, (state) => state.colliders.data];
const COLLIDER_META: Store = ['i32', ColliderMeta.Size, (state) => state.colliders.meta];
const BOX: Store = ['f64', Box.Size, (state) => state.colliders.boxes];
const POSE: Store = ['f64', Contact.Size >> 1, (state) => state.contacts.doubles];
const CONTACT: Store = ['f32', Contact.Size, (state) => state.contacts.ints];
const CONTACT_INT: Store = ['i32', Contact.Size, (state) => state.contacts.ints];

/** Of all bodies. */
export const BODY_COLUMNS: Columns = /* @__PURE__ */ (() => [
  [
    BODY,
    -1e15,
    1e15,
    {
      x: BodyField.X,
      y: BodyField.Y,
      ...pair('previous', BodyField.PreviousX),
      ...pair('centroid', BodyField.CentroidX),
      ...pair('target', BodyField.TargetX),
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
      ...pair('velocity', BodyField.VelocityX),
      spin: BodyField.Spin,
    },
  ],
  [BODY, -1e100, 1e100, { ...pair('force', BodyField.ForceX), torque: BodyField.Torque }],
  [BODY, 0, 1e20, { mass: BodyField.Mass, givenMass: BodyField.GivenMass }],
  [BODY, 0, 1e100, { runningMass: BodyField.RunningMass }],
  [BODY, 0, 1e100, { inertia: BodyField.Inertia, restTime: BodyField.RestTime }],
  ...optionColumns(BODY_OPTIONS, BODY, BODY_META),
])();

/** Of all colliders. */
export const COLLIDER_COLUMNS: Columns = /* @__PURE__ */ (() => [
  ...optionColumns(COLLIDER_OPTIONS, COLLIDER, COLLIDER_META),
  [BOX, -1e100, 1e100, { ...pair('min', Box.MinX), ...pair('max', Box.MaxX) }],
])();

/** A column for each stored number of a table's options, but for flags. Where it is missing, the default holds. */
function optionColumns(
  { cells, defaults }: Pick<OptionTable<unknown>, 'cells' | 'defaults'>,
  data: Store,
  meta: Store,
): Columns {
  return cells
    .filter(({ storage }) => storage !== Storage.Flag)
    .map(({ storage, min, max, column, field, index }) => [
      storage === Storage.Double ? data : meta,
      min,
      max,
      { [column]: field },
      defaults[index],
    ]);
}

/** Of the contacts that the solver has. */
export const IMPULSE_COLUMNS: Columns = [
  [CONTACT, 0, 1e39, { total: Contact.Impulse }],
  [
    CONTACT,
    -1e39,
    1e39,
    {
      normal: Contact.FirstPoint + ContactPoint.Impulse,
      tangent: Contact.TangentImpulse,
      rolling: Contact.RollingImpulse,
      gap: Contact.Gap,
    },
  ],
];

/** Of those of them that have two points. */
export const SECOND_IMPULSE_COLUMNS: Columns = [
  [CONTACT, -1e39, 1e39, { normal: Contact.SecondPoint + ContactPoint.Impulse }],
];

/** Of the contacts to which `preSolve` has given a friction, and a restitution. */
export const FRICTION_COLUMNS: Columns = [[CONTACT, 0, 1e13, { friction: Contact.Friction }]];
export const RESTITUTION_COLUMNS: Columns = [[CONTACT, 0, 1e13, { restitution: Contact.Restitution }]];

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
  [CONTACT, -1.001, 1.001, /* @__PURE__ */ pair('normal', Contact.NormalX)],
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
      if (writer.isForHash && name === 'tag') continue;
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
  for (const [[type, size, get], , , fields, missing] of columns) {
    if (size !== lastSize) starts = startsOf(slots, (lastSize = size));
    for (const name in fields) {
      const values = table.stored(name, type, missing);
      if (type === 'f64') scatterDoubles(values, get(state), starts, fields[name]);
      else scatterWords(wordsOf(values), get(state), starts, fields[name]);
    }
  }
}

/** Where each record starts. Multiplying for every field would double the cost. */
function startsOf(slots: Int32Array, size: number): Int32Array {
  const starts = new Int32Array(slots.length);
  for (let i = 0; i < starts.length; i++) starts[i] = Math.imul(slots[i], size);
  return starts;
}
