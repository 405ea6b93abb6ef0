import { clamp } from '../../../math/vector.js';
import { Motion, Row, RowKind, type RowSet } from '../rows/row-set.js';

/** The share of its kinetic energy that a group may gain in a step. The integrator's own error swings by less. */
const ALLOWANCE = 1e-3;

/**
 * Keeps account of a group's energy through a step. Locks and stops do no work, but near a dead point of a mechanism
 * their linear rows are far off, and would. What they have added is taken back at the end.
 */
export class EnergyLedger {
  /** The energy that the group is entitled to. */
  private balance = NaN;

  /** The group may also be lifted by `play`, as closing its joints' gaps can do. */
  open(set: RowSet, play: number): void {
    this.balance = kineticEnergy(set, 0, 0) + potentialEnergy(set);
    for (let member = 0; member < set.unknowns; member += Motion.Size) {
      const pull =
        Math.abs(set.accelerations[member + Motion.X]) + Math.abs(set.accelerations[member + Motion.Y]);
      this.balance += set.masses[member] * pull * play;
    }
  }

  /** Books the work that springs, motors and friction did in taking the velocities from `before`. */
  book(set: RowSet, before: Float64Array): void {
    const { rows, rowsEnd } = set;
    for (let row = 0; row < rowsEnd; row += Row.Size) {
      if (rows[row + Row.Kind] <= RowKind.Stop) continue;
      this.balance +=
        0.5 * rows[row + Row.Impulse] * (set.project(row, before) + set.project(row, set.velocities));
    }
  }

  /** Slows the group if it has too much. */
  close(set: RowSet): void {
    const excess = kineticEnergy(set, 0, 0) * (1 - ALLOWANCE) + potentialEnergy(set) - this.balance;
    if (excess > 0) addEnergy(set, -excess);
  }
}

/** Changes a set's energy by scaling its velocities, and at most doubles it. One that touches nothing else keeps its momentum. */
export function addEnergy(set: RowSet, energy: number): void {
  const { velocities, masses, unknowns } = set;
  let mass = 0;
  let x = 0;
  let y = 0;
  const isFree = set.membersEnd === unknowns + Motion.Size;
  for (let member = 0; member < unknowns; member += Motion.Size) {
    mass += masses[member];
    x += +isFree * masses[member] * velocities[member + Motion.X];
    y += +isFree * masses[member] * velocities[member + Motion.Y];
  }
  x /= mass;
  y /= mass;
  const factor = Math.sqrt(clamp(1 + energy / kineticEnergy(set, x, y), 0, 2));
  for (let member = 0; member < unknowns; member += Motion.Size) {
    velocities[member + Motion.X] = x + factor * (velocities[member + Motion.X] - x);
    velocities[member + Motion.Y] = y + factor * (velocities[member + Motion.Y] - y);
    velocities[member + Motion.Angle] *= masses[member + Motion.Angle] > 0 ? factor : 1;
  }
}

/** In a frame that moves at (x, y). */
function kineticEnergy({ velocities, masses, unknowns }: RowSet, x: number, y: number): number {
  let sum = 0;
  for (let i = 0; i < unknowns; i++) {
    const axis: Motion = i % Motion.Size;
    const speed = velocities[i] - (axis === Motion.X ? x : axis === Motion.Y ? y : 0);
    sum += masses[i] * speed * speed;
  }
  return sum / 2;
}

/** That of gravity and the forces, which are constant through a step. */
function potentialEnergy({ poses, accelerations, masses, unknowns }: RowSet): number {
  let sum = 0;
  for (let i = 0; i < unknowns; i++) sum -= masses[i] * accelerations[i] * poses[i];
  return sum;
}
