// Box2D's soft step. Each sub-step integrates velocities, warm starts, solves with a bias (the push pass), integrates
// positions, and solves without the bias (the relax pass). Four constraints are solved at once, one in each SIMD lane.
// The lanes see only velocities and offsets within the step, so their 32-bit floats are as good far from the origin as
// near it.

import { integratePositions, integrateVelocities, startBodies } from './bodies';
import { pushContacts, relaxContacts, warmContacts } from './contacts';
import { pushGroups, relaxGroups, warmGroups } from './correction';
import { measureJoints } from './measure-joints';
import { solveJoints } from './solve-joints';

/** Takes the solver bodies through the step, with the lists of blocks at these addresses and the groups that share their bodies. */
export function takeSubSteps(contacts: usize, joints: usize, count: i32): void {
  startBodies();
  measureJoints(joints, true);
  for (let i = 0; i < count; i++) {
    integrateVelocities();
    // The later warm starts of contacts are part of `integrateVelocities`.
    if (i == 0) warmContacts(contacts);
    warmGroups();
    solveJoints(joints, true);
    pushContacts(contacts);
    pushGroups();
    integratePositions();
    measureJoints(joints, false);
    solveJoints(joints, false);
    relaxContacts(contacts);
    relaxGroups(i == count - 1);
  }
}
