import { IntList } from '../../math/buffers.js';
import { BodyFlag } from '../state/body-store.js';
import type { Simulation } from '../simulation.js';
import { NONE } from '../state/slots.js';
import { findChain } from './chains.js';
import type { Joint } from '../api/joints/joint.js';
import { Family, JointField, Part } from '../state/joint-record.js';

const MOVER = BodyFlag.Dynamic | BodyFlag.Jointed;

/**
 * The awake joints, sorted by how they are solved. Their order follows from that of the awake bodies and from
 * ids, so keeping the plan from step to step saves time and changes no result.
 */
export class Plan {
  /** The joints of each chain that is solved exactly, and NONE after each chain. */
  readonly chains = new IntList();
  /** Hinges with no spring, for the kernel. */
  readonly hinges = new IntList();
  readonly others = new IntList();
  /** Set when a joint comes, goes or changes its parts, and when one of its bodies changes. */
  isStale = true;
  /** The awake dynamic bodies with joints, as they were when it was made. */
  private readonly movers = new IntList();

  update(sim: Simulation): void {
    const { bodies } = sim;
    const { movers } = this;
    const known = movers.count;
    movers.count = 0;
    for (let i = 0; i < bodies.awake.count; i++) {
      const body = bodies.awake.items[i];
      if ((bodies.flags(body) & MOVER) !== MOVER) continue;
      if (movers.count >= known || movers.items[movers.count] !== body) this.isStale = true;
      movers.push(body);
    }
    if (this.isStale || movers.count !== known) this.make(sim);
    this.isStale = false;
  }

  private make(sim: Simulation): void {
    const { bodies, joints } = sim;
    const { data } = joints;
    const { chains, hinges, others, movers } = this;
    for (let i = 0; i < chains.count; i++)
      if (chains.items[i] !== NONE) data[chains.items[i] + JointField.InChain] = 0;
    chains.count = hinges.count = others.count = 0;
    for (let i = 0; i < movers.count; i++) {
      const first = chains.count;
      if (findChain(sim, movers.items[i], chains)) {
        for (let k = first; k < chains.count; k++) data[chains.items[k] + JointField.InChain] = 1;
        chains.push(NONE);
      } else chains.count = first;
    }

    for (let i = 0; i < movers.count; i++) {
      const body = movers.items[i];
      const own = joints.ofBody[body];
      for (let k = 0; k < own.length; k++) {
        const at = own[k];
        const otherFlags = bodies.flags(joints.otherBody(at, body));
        // Of two dynamic bodies, B brings the joint.
        if (otherFlags & BodyFlag.Dynamic && data[at + JointField.SlotB] !== body) continue;
        if (otherFlags & BodyFlag.Disabled || data[at + JointField.InChain] !== 0) continue;
        if (data[at + JointField.Family] === Family.Hinge && !(data[at + JointField.Parts] & Part.Spring))
          hinges.push(at);
        else if (!joints.handle(at).parents?.some(isIdle)) others.push(at);
      }
    }
  }
}

function isIdle({ bodyA, bodyB }: Joint): boolean {
  return !(bodyA.enabled && bodyB.enabled);
}
