import type { Kernel } from '../kernel/kernel.js';
import { Axis, SolverBody } from '../kernel/layout.js';
import { SolverList } from '../kernel/subjects/solver.js';
import { BodyFlag } from '../state/body-store.js';
import type { State } from '../state/state.js';

/** Takes back what a pass of the soft solver has given bodies along their locked axes. That solves each lock exactly. */
export function holdLocks({ bodies }: State, kernel: Kernel): void {
  for (let i = 0; i < kernel.lengthOf(SolverList.Locked); i++) {
    const body = kernel.ints[kernel.startOf(SolverList.Locked) + i];
    const velocity = (kernel.run.solverBodyFor(body) >> 2) + SolverBody.Velocity;
    if (bodies.flags(body) & BodyFlag.LockX) kernel.floats[velocity + Axis.X] = 0;
    if (bodies.flags(body) & BodyFlag.LockY) kernel.floats[velocity + Axis.Y] = 0;
  }
}
