import { FixedBody, SolverBody } from '../layout';
import { FIELD_BYTES } from './blocks';
import { LANE_BYTES, add, mul, read, splat, sub, write } from './lanes';

/**
 * Adds gravity and forces to the bodies below byte address `end`, and repeats what the constraints did
 * to each in the sub-step before. Contacts keep their directions through a step, so that is their warm
 * start, at the cost of one addition a body and no pass over the contacts.
 */
export function integrateVelocities(end: usize): void {
  for (let body: usize = FixedBody.FirstReal * 4; body < end; body += SolverBody.Size * 4) {
    for (let at = body; at < body + FIELD_BYTES; at += LANE_BYTES) {
      const velocity = read(at, SolverBody.Velocity);
      const fromConstraints = sub(velocity, read(at, SolverBody.Unconstrained));
      const unconstrained = add(velocity, read(at, SolverBody.Gain));
      write(at, SolverBody.Unconstrained, unconstrained);
      write(at, SolverBody.Velocity, add(unconstrained, fromConstraints));
    }
  }
}

/** Moves the bodies below byte address `end` for `time` seconds. */
export function integratePositions(end: usize, time: f32): void {
  for (let body: usize = FixedBody.FirstReal * 4; body < end; body += SolverBody.Size * 4) {
    for (let at = body; at < body + FIELD_BYTES; at += LANE_BYTES) {
      const moved = mul(read(at, SolverBody.Velocity), splat(time));
      write(at, SolverBody.Offset, add(read(at, SolverBody.Offset), moved));
    }
  }
}
