// The sensor option `fluid`.
import { checkNonNegative, checkOptions, checkVector, refuse } from '../../math/checks.js';
import type { Vec2, Vec2Like } from '../../math/vector.js';
import { ColliderField, type ColliderStore } from './collider-store.js';
import type { Hooks } from './hooks.js';
import { missingImport } from './missing-import.js';
import { Storage, type ValueType } from './option-table.js';

/** What fills a sensor. */
export interface FluidOptions {
  /** Kilograms a square metre, whatever the world's units. Default: 0, which is wind. */
  density?: number;
  /** The rate, per second, at which a body that is fully inside takes on its velocity and stops turning. Default: 2. */
  drag?: number;
  /** On the world's axes, however the sensor moves. Default: `[0, 0]`. */
  velocity?: Vec2Like;
}

/** A fluid as it reads back. Assign a whole one to change it. */
export interface Fluid {
  readonly density: number;
  readonly drag: number;
  readonly velocity: Readonly<Vec2>;
}

/** The hook by which a world is known to have fluids. */
export type FluidHooks = Pick<Hooks<never>, 'changeZone'>;

/** The stored drag of a collider that has no fluid. */
const NO_FLUID = -1;

/** A fluid, or none. Its numbers are in the order of their fields. */
export const FLUID: ValueType<Fluid | undefined> = {
  storage: Storage.Double,
  suffixes: ['Drag', 'Density', 'VelocityX', 'VelocityY'],
  min: -1e12,
  max: 1e12,
  encode(value, name) {
    if (value == null) return [NO_FLUID, 0, 0, 0];
    const fluid = checkOptions(value as FluidOptions, name, ['density', 'drag', 'velocity']);
    const { density = 0, drag = 2, velocity = [0, 0] } = fluid;
    return [
      checkNonNegative(drag, 'fluid.drag'),
      checkNonNegative(density, 'fluid.density'),
      ...checkVector(velocity, 'fluid.velocity'),
    ];
  },
  decode: (drag, density, _, [x, y]) => (drag < 0 ? undefined : { density, drag, velocity: [x, y] }),
};

/** Throws if a fluid is being given to a solid collider, or to one in a world whose `hooks` lack fluids. */
export function checkFluid(hasFluid: boolean, sensor: boolean, hooks?: FluidHooks): void {
  if (!hasFluid) return;
  if (!sensor) refuse(sensor, 'sensor', 'true for a collider with a fluid');
  if (hooks && !hooks.changeZone) throw missingImport('A fluid', 'enableFluids', 'enableFluids(world) first');
}

/** Whether a slot holds a sensor with a fluid. */
export function isFluid(colliders: ColliderStore, slot: number): boolean {
  const drag = colliders.data[slot * ColliderField.Size + ColliderField.FluidDrag];
  return drag >= 0 && colliders.has(slot) && colliders.isSensor(slot);
}

/** Enters a collider in `fluidSlots`, if it has a fluid. Call it whenever one may have gained a fluid. */
export function noteFluid(colliders: ColliderStore, slot: number): void {
  if (isFluid(colliders, slot)) colliders.fluidSlots.add(slot);
}
