import { checkBoolean, checkFunction, checkOptions, checkPositive, refuse } from '../math/checks.js';

/** The CSS colour of each kind of thing that `debugDraw` draws. */
export interface DebugColors {
  /** A dynamic body that is awake, and a shape with no world. */
  awake: string;
  asleep: string;
  /** A dynamic body marked `bullet`, while it is awake. */
  bullet: string;
  kinematic: string;
  static: string;
  sensor: string;
  disabled: string;
  bounds: string;
  contact: string;
  joint: string;
  /** A raycaster that sees nothing. */
  ray: string;
  /** A raycaster that has a hit. */
  hit: string;
}

/** What `debugDraw` draws, and how. `Item` is what the filter is asked about. */
export interface DebugDrawOptions<Item> {
  /** Shapes, coloured by state. Default: true. */
  shapes?: boolean;
  /** Each shape's bounding box. Default: false. */
  bounds?: boolean;
  /** Contact points, with their normals, also of the last step's bounces. Default: false. */
  contacts?: boolean;
  /** Default: true. */
  joints?: boolean;
  /** Default: true. */
  raycasters?: boolean;
  /** Whether bodies are drawn at their interpolated poses, for use with `world.advance`. Default: false. */
  interpolate?: boolean;
  /** Chooses the colliders and raycasters, or the shapes, to draw. Default: all. */
  filter?: (item: Item) => boolean;
  /** Replaces some of the colours. */
  colors?: Partial<DebugColors>;
  /** How long normals are drawn, in world units. Default: 0.3 metres. */
  normalLength?: number;
}

/** Options that have been checked, with their defaults filled in. */
export interface Settings<Item> extends Required<DebugDrawOptions<Item>> {
  colors: DebugColors;
}

/** The keys of {@link DebugDrawOptions}. */
export const DRAW_KEYS = [
  'shapes',
  'bounds',
  'contacts',
  'joints',
  'raycasters',
  'interpolate',
  'filter',
  'colors',
  'normalLength',
];

/** Mid tones, which show on light and dark backgrounds alike. */
const COLORS: DebugColors = {
  awake: '#3b9eff',
  asleep: '#8d8fc4',
  bullet: '#f76b15',
  kinematic: '#b866e0',
  static: '#7d8a85',
  sensor: '#d6a400',
  disabled: '#8886',
  bounds: '#e0569c',
  contact: '#e5484d',
  joint: '#12a594',
  ray: '#46a758',
  hit: '#e5484d',
};

/** Checks the options and fills in their defaults. */
export function readSettings<Item>(options: DebugDrawOptions<Item>, unitsPerMeter: number): Settings<Item> {
  const {
    shapes = true,
    bounds = false,
    contacts = false,
    joints = true,
    raycasters = true,
    interpolate = false,
  } = checkOptions(options, 'options', DRAW_KEYS);
  const switches = { shapes, bounds, contacts, joints, raycasters, interpolate };
  for (const [name, isOn] of Object.entries(switches)) checkBoolean(isOn, name);

  const { filter = (): boolean => true, colors: chosen = {}, normalLength = 0.3 * unitsPerMeter } = options;
  const colors = { ...COLORS };
  for (const [name, color] of Object.entries(checkOptions(chosen, 'colors', Object.keys(COLORS)))) {
    if (color !== undefined) colors[name as keyof DebugColors] = checkColor(color, `colors.${name}`);
  }
  return {
    ...switches,
    colors,
    filter: checkFunction(filter, 'filter'),
    normalLength: checkPositive(normalLength, 'normalLength'),
  };
}

/** Returns `value` if it is a string, and otherwise throws an error that names it. */
export function checkColor(value: unknown, name: string): string {
  return typeof value === 'string' ? value : refuse(value, name, "a CSS colour such as '#f80'");
}
