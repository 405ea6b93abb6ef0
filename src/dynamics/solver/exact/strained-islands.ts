// The soft solver has had every island. Those that visibly gave under their load are solved again here, exactly and
// from the start of the step, as far as the budget goes. Any other keeps what the soft solver found.
import type { Kernel } from '../../kernel/kernel.js';
import { Island, SolverBody } from '../../kernel/layout.js';
import { SolverList, SolverWord } from '../../kernel/subjects/solver.js';
import { BodyField, BodyFlag } from '../../state/body-store.js';
import { Contact, ContactFlag } from '../../state/contact-store.js';
import { NONE } from '../../state/slots.js';
import type { State } from '../../state/state.js';
import { EXACT_BUDGET, MAX_EXACT_BODIES } from '../../state/tuning.js';
import { Motion, Row, RowKind } from '../rows/row-set.js';
import { addReactions, breakWeakestJoint } from './breaking.js';
import { expectedCost, extraWork, leastCost, spareWork } from './budget.js';
import type { ExactGroup } from './exact-group.js';
import { Need, needOf } from './triage.js';
import { allowedShare } from './wedging.js';

/** The operations that looking at one body of an island is counted as. */
const LOOK_COST = 200;

export function solveStrainedIslands(state: State, kernel: Kernel, group: ExactGroup): void {
  const { stats, joints } = state;
  const { solver } = group;
  let budget = EXACT_BUDGET;
  let spare = spareWork(state, EXACT_BUDGET);
  const count = kernel.lengthOf(SolverList.Strained);
  stats.strainedIslands = kernel.ints[SolverWord.Oversized];
  for (let i = 0; i < count; i++) {
    const seed = kernel.ints[kernel.startOf(SolverList.Strained) + i];
    const root = kernel.ints[(kernel.run.solverBodyFor(seed) >> 2) + Island.Parent] >> 2;
    const extra = extraWork(kernel.floats[root + Island.Worst], count);
    if (leastCost(-kernel.ints[root + Island.Size]) > Math.min(spare + extra, budget)) {
      stats.strainedIslands++;
      continue;
    }
    group.clear(state);
    group.add(state, seed);
    group.spread(state, kernel, MAX_EXACT_BODIES, isSolved);
    spare -= LOOK_COST * group.bodies.count;
    const need = needOf(state, kernel, group);
    if (need === Need.None) continue;
    const broken = joints.broken.size;
    const given = (solver.budget = Math.min(need === Need.Real ? spare + extra : spare, budget));
    if (expectedCost(group) <= given && solveIsland(state, kernel, group)) {
      stats.exactIslands++;
      keepMotions(state, kernel, group);
      keepImpulses(state, kernel, group);
    } else {
      stats.strainedIslands++;
      if (joints.broken.size > broken)
        for (const joint of [...joints.broken].slice(broken)) joints.broken.delete(joint);
    }
    budget -= given - solver.budget;
    spare -= given - solver.budget;
  }
  if (stats.exactIslands > 0) dropEarlyTouches(state, kernel);
}

/** The soft solver brakes a pair just before it meets. Where the exact one has not, their touch has yet to begin. */
function dropEarlyTouches({ contacts: { ints, floats }, settings }: State, kernel: Kernel): void {
  for (let i = 0; i < kernel.lengthOf(SolverList.Touched); i++) {
    const contact = kernel.ints[kernel.startOf(SolverList.Touched) + i];
    if (floats[contact + Contact.Impulse] === 0 && floats[contact + Contact.Gap] >= settings.touchDistance)
      ints[contact + Contact.Flags] &= ~ContactFlag.Touching;
  }
}

function isSolved({ contacts }: State, _kernel: Kernel, contact: number): boolean {
  return (contacts.flags(contact) & ContactFlag.Solved) !== 0;
}

/** Returns false if the island is too costly, or its rows contradict each other. */
function solveIsland(state: State, kernel: Kernel, group: ExactGroup): boolean {
  const { timeStep, subStep } = state.settings;
  // Contacts keep their directions through a step, so without joints one sub-step serves.
  const longest = group.joints.count > 0 ? subStep : timeStep;
  let isAgain = false;
  do {
    group.makeRows(state, kernel, isAgain);
    if ((2 * group.solver.stepCost(group.set) * timeStep) / longest > group.solver.budget) return false;
    startWarm(state, group);
    if (!group.integrate(state, timeStep, longest) || allowedShare(group, group.start) < 1) return false;
  } while ((isAgain = breakWeakestJoint(state, group)));
  return true;
}

/** Starts each row from the soft solver's impulse, and takes back the torque that flight has given all at once. */
function startWarm({ bodies, contacts, joints, settings }: State, { set, jointRows }: ExactGroup): void {
  const { rows, velocities, accelerations } = set;
  for (let member = 0; member < set.unknowns; member += Motion.Size) {
    const angular = bodies.data[set.slots[member] * BodyField.Size + BodyField.AngularAcceleration];
    velocities[member + Motion.Angle] -= angular * settings.timeStep;
    accelerations[member + Motion.Angle] = angular;
  }
  for (let row = 0; row < set.rowsEnd; row += Row.Size) {
    const home = rows[row + Row.Home] | 0;
    const kept = home === NONE ? 0 : row < jointRows.firstRow ? contacts.floats[home] : joints.data[home];
    const impulse = (rows[row + Row.Sign] * kept) / 2;
    // The soft solver may have run away, and then its impulses are no guide.
    const isSound = Math.abs(impulse) < rows[row + Row.Stiffness] * rows[row + Row.Unit] * 0.1;
    rows[row + Row.LastImpulse] =
      isSound && (impulse > 0 || rows[row + Row.Kind] !== RowKind.Stop) ? impulse : 0;
  }
}

/** Puts the members' motions in the place of the soft solver's. */
function keepMotions({ bodies }: State, { run, floats }: Kernel, { set }: ExactGroup): void {
  for (let member = 0; member < set.unknowns; member += Motion.Size) {
    const body = set.slots[member];
    const at = run.solverBodyFor(body) >> 2;
    for (let axis = 0; axis < Motion.Size; axis++) {
      floats[at + SolverBody.Velocity + axis] = set.velocities[member + axis];
      floats[at + SolverBody.Offset + axis] =
        set.poses[member + axis] - bodies.data[body * BodyField.Size + BodyField.X + axis];
    }
    bodies.setFlag(body, BodyFlag.Solved | BodyFlag.Exact, true);
  }
}

/** The same for the impulses. The warm start is the lesser of a row's last two, so that a blow is not repeated. */
function keepImpulses({ contacts, joints, settings }: State, kernel: Kernel, group: ExactGroup): void {
  const { rows, rowsEnd } = group.set;
  const { data } = joints;
  const scale = (2 * settings.subStep) / group.subStep;
  for (let i = 0; i < group.joints.count; i++) joints.forgetImpulses(group.joints.items[i]);
  for (let i = 0; i < group.contacts.count; i++) contacts.forgetImpulses(group.contacts.items[i]);
  for (let row = 0; row < rowsEnd; row += Row.Size) {
    const owner = rows[row + Row.Owner] | 0;
    const home = rows[row + Row.Home] | 0;
    const last = rows[row + Row.LastImpulse];
    const previous = rows[row + Row.PreviousImpulse];
    const warm = scale * rows[row + Row.Sign] * (Math.abs(last) < Math.abs(previous) ? last : previous);
    if (row < group.jointRows.firstRow) {
      contacts.floats[home] = warm;
      if (rows[row + Row.Kind] === RowKind.Stop)
        contacts.floats[owner + Contact.Impulse] += rows[row + Row.Total];
    } else if (home !== NONE) data[home] += warm;
  }
  addReactions(joints, group);
  for (let i = 0; i < group.contacts.count; i++) {
    const contact = group.contacts.items[i];
    if (contacts.floats[contact + Contact.Impulse] > 0 && !(contacts.flags(contact) & ContactFlag.Touching)) {
      contacts.ints[contact + Contact.Flags] |= ContactFlag.Touching;
      kernel.append(SolverList.Touched, contact);
    }
  }
}
