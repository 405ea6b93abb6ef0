import { writeRows } from '../joints/joint-rows.js';
import { BodyFlag } from '../state/body-store.js';
import { Frame, Part, RowCode } from '../state/joint-record.js';
import type { State } from '../state/state.js';

const MOVER = BodyFlag.Dynamic | BodyFlag.Jointed;

/**
 * Updates the lists of awake joints. They are rebuilt only if they are stale, or the awake jointed bodies have changed.
 */
export function updatePlan(state: Pick<State, 'bodies' | 'joints'>): void {
  const { bodies } = state;
  const { plan } = state.joints;
  const { movers } = plan;
  const known = movers.count;
  movers.count = 0;
  for (let i = 0; i < bodies.awake.count; i++) {
    const body = bodies.awake.items[i];
    if ((bodies.flags(body) & MOVER) !== MOVER) continue;
    if (movers.count >= known || movers.items[movers.count] !== body) plan.isStale = true;
    movers.push(body);
  }
  if (plan.isStale || movers.count !== known) makePlan(state);
  plan.isStale = false;
}

/** Lists the joints that the SIMD lanes can solve in `packed`, and those that only a group can solve in `coupled`. */
function makePlan({ bodies, joints }: Pick<State, 'bodies' | 'joints'>): void {
  const { packed, coupled, movers } = joints.plan;
  packed.count = coupled.count = 0;
  for (let i = 0; i < movers.count; i++) {
    const body = movers.items[i];
    const own = joints.ofBody[body];
    for (let k = 0; k < own.length; k++) {
      const at = own[k];
      // A joint between two dynamic bodies is listed once, from its body B.
      if ((joints.body(at, 1) !== body && bodies.isDynamic(joints.body(at, 1))) || !joints.isAtWork(at))
        continue;
      const rows = writeRows(joints, at);
      const hasLane = (rows & RowCode.FrameMask) < Frame.Pulley && !((rows >> RowCode.Along) & Part.Pull);
      (hasLane ? packed : coupled).push(at);
    }
  }
}
