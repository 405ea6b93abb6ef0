import { IntList, NO_INTS } from '../../math/buffers.js';
import { ContactScratch } from '../contacts/scratch.js';
import { Cluster } from './cluster.js';
import { ImpactQueue } from './impact-queue.js';

/** The part of the step's workspace that the impact stage uses. It extends that of contacts, whose lists it shares. */
export class ImpactScratch extends ContactScratch {
  /** The bodies whose paths the present instant has changed. */
  readonly turned = new IntList();
  readonly queue = new ImpactQueue();
  /** The contacts that strike at the present instant. */
  readonly due = new IntList();
  readonly cluster = new Cluster();
  /** The contacts of this instant's clusters, and where those of the present one begin. */
  readonly gathered = new IntList();
  clusterStart = 0;
  /** The `Role` bits of each member of the cluster. */
  roles = NO_INTS;
}
