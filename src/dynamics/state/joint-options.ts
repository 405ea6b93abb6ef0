// The options of joints that are also their properties. From an option's one entry follow its check, its default,
// the accessor on the handle and its columns in a snapshot.
import {
  checkBoolean,
  checkNonNegative,
  checkNumber,
  checkOptions,
  checkPositive,
  checkRange,
  checkVector,
  refuse,
} from '../../math/checks.js';
import { MAX_MAGNITUDE } from '../../math/limits.js';
import { JointField, type JointType, type JointTypeName, Part } from './joint-record.js';
import { checkTag } from './value-types.js';

/** One option of a joint. */
export interface JointOption {
  /** The first of its one or two fields. */
  readonly field: JointField;
  /** The name of each field in a snapshot. A name keeps its meaning for ever. */
  readonly columns: readonly string[];
  /** For a limit, motor or spring: its bit in `Parts`. It is then null when absent, and its impulse follows its fields. */
  readonly part?: Part;
  /** For a spring that takes a `target`: the field for that, which is the third of its numbers. */
  readonly target?: JointField;
  /** What holds if it is not given. Without one, the fields are zero unless the joint's `define` works them out. */
  readonly default?: unknown;
  /** Returns the numbers for `value`, or throws an error that names it. */
  encode(value: unknown, name: string): number[];
  decode(first: number, second: number, target: number): unknown;
}

type JointOptionTable = Readonly<Record<string, JointOption>>;

/** The options of each type of joint, by name. Those that have no setter are read by its class's `define`. */
export const JOINT_OPTIONS = /* @__PURE__ */ ((): Readonly<Record<JointTypeName, JointOptionTable>> => {
  const collideConnected: JointOption = {
    field: JointField.CollideConnected,
    columns: ['collideConnected'],
    encode: (value, name) => [+checkBoolean(value, name)],
    decode: (value) => value !== 0,
  };
  const common: JointOptionTable = {
    tag: scalar(JointField.Tag, 'tag', checkTag),
    collideConnected,
    breakForce: { ...scalar(JointField.BreakForce, 'breakForce', checkStrength), default: Infinity },
    breakTorque: { ...scalar(JointField.BreakTorque, 'breakTorque', checkStrength), default: Infinity },
  };
  const colliding: JointOptionTable = { ...common, collideConnected: { ...collideConnected, default: true } };
  const length = scalar(JointField.Rest, 'rest', checkNonNegative);
  const maxForce = scalar(JointField.MaxForce, 'maxForce', checkStrength);
  return {
    revolute: { limit: limit(), motor: motor('maxTorque'), spring: servoSpring(), ...common },
    prismatic: { limit: limit(), motor: motor('maxForce'), spring: servoSpring(), ...common },
    distance: { length, limit: limit(0), motor: motor('maxForce'), spring: spring(), ...common },
    weld: { spring: spring(), ...common },
    wheel: {
      limit: limit(),
      motor: motor('maxTorque'),
      spring: { ...servoSpring(), default: { frequency: 4, dampingRatio: 0.7 } },
      ...common,
    },
    motor: {
      linearOffset: vector(JointField.LocalAX, 'localA'),
      angularOffset: scalar(JointField.RestAngle, 'restAngle', checkNumber),
      maxForce,
      maxTorque: scalar(JointField.MotorStrength, 'motorStrength', checkStrength),
      correctionFactor: { ...scalar(JointField.Correction, 'correction', checkShare), default: 0.3 },
      ...common,
    },
    mouse: {
      target: vector(JointField.GroundAX, 'groundA'),
      maxForce,
      spring: { ...spring(), default: { frequency: 5, dampingRatio: 0.7 } },
      ...colliding,
    },
    pulley: { length, ...colliding },
    gear: common,
  };
})();

/** A force or torque: zero or more, and possibly infinite. */
function checkStrength(value: unknown, name: string): number {
  return checkRange(value, name, 0, Infinity);
}

function checkShare(value: unknown, name: string): number {
  return checkRange(value, name, 0, 1);
}

function scalar(
  field: JointField,
  column: string,
  check: (value: unknown, name: string) => number,
): JointOption {
  return {
    field,
    columns: [column],
    encode: (value, name) => [check(value, name)],
    decode: (value) => value,
  };
}

function vector(field: JointField, column: string): JointOption {
  return { field, columns: [`${column}X`, `${column}Y`], encode: checkVector, decode: (x, y) => [x, y] };
}

function limit(leastUpper = -MAX_MAGNITUDE): JointOption {
  return {
    field: JointField.Lower,
    columns: ['lower', 'upper'],
    part: Part.Limit,
    encode(value) {
      if (!Array.isArray(value) || value.length !== 2) refuse(value, 'limit', '[lower, upper], or null');
      const lower = checkRange(value[0], 'limit[0]', -Infinity, MAX_MAGNITUDE);
      const upper = checkRange(value[1], 'limit[1]', leastUpper, Infinity);
      if (lower > upper) refuse(value, 'limit', 'in the order [lower, upper]', RangeError);
      return [lower, upper];
    },
    decode: (lower, upper) => Object.freeze([lower, upper]),
  };
}

function motor(strength: 'maxTorque' | 'maxForce'): JointOption {
  return {
    field: JointField.MotorSpeed,
    columns: ['motorSpeed', 'motorStrength'],
    part: Part.Motor,
    encode(value) {
      const given = checkOptions(value as Record<string, unknown>, 'motor', ['speed', strength]);
      return [checkNumber(given.speed, 'motor.speed'), checkStrength(given[strength], `motor.${strength}`)];
    },
    decode: (speed, most) => Object.freeze({ speed, [strength]: most }),
  };
}

function spring(): JointOption {
  return {
    field: JointField.Frequency,
    columns: ['frequency', 'dampingRatio'],
    part: Part.Spring,
    encode(value) {
      const given = checkOptions(value as Record<string, unknown>, 'spring', ['frequency', 'dampingRatio']);
      const { frequency, dampingRatio = 0 } = given;
      return [
        checkPositive(frequency, 'spring.frequency'),
        checkNonNegative(dampingRatio, 'spring.dampingRatio'),
      ];
    },
    decode: (frequency, dampingRatio) => Object.freeze({ frequency, dampingRatio }),
  };
}

function servoSpring(): JointOption {
  const plain = spring();
  return {
    ...plain,
    target: JointField.Rest,
    encode(value, name) {
      const keys = ['frequency', 'dampingRatio', 'target'];
      const {
        frequency,
        dampingRatio,
        target = 0,
      } = checkOptions(value as Record<string, unknown>, name, keys);
      return [...plain.encode({ frequency, dampingRatio }, name), checkNumber(target, 'spring.target')];
    },
    decode: (frequency, dampingRatio, target) =>
      Object.freeze({ frequency, dampingRatio, ...(target !== 0 && { target }) }),
  };
}

/** The record of a joint that holds nothing and never breaks. */
export function blankJoint(id: number, type: JointType): number[] {
  const record = new Array<number>(JointField.Size).fill(0);
  record[JointField.Id] = id;
  record[JointField.Type] = type;
  record[JointField.BreakForce] = record[JointField.BreakTorque] = Infinity;
  return record;
}
