import { IntList } from '../../math/buffers.js';
import { BodyField, BodyFlag, BodyMeta } from '../state/body-store.js';
import { advanceBody } from '../bodies/motion.js';
import { Contact, ContactFlag, contactOf } from '../state/contact-store.js';
import { pair } from '../contacts/sweep-pairs.js';
import { sweepSensor } from '../contacts/sensors.js';
import { beginTouch, endTouch, touch } from '../contacts/touch.js';
import type { Simulation } from '../simulation.js';
import { wake } from '../islands/sleep.js';
import { NONE } from '../state/slots.js';
import { List } from '../kernel/header.js';
import { BUSY_PAIRS, RATTLE_CONTACTS, RATTLE_IMPACTS } from '../state/tuning.js';
import { strikeBall } from './ball-impact.js';
import { bounce } from './bounce.js';
import { Cluster, Hit } from './cluster.js';
import { ImpactQueue } from './impact-queue.js';
import { Row } from './impulse-system.js';
import { redirect, resumeFall } from './paths.js';
import { isStuck, predict } from './predict.js';

/** Impacts closer than this share of a step are simultaneous. */
const INSTANT = 1e-7;

/** Follows the bodies along their paths, and resolves their impacts in time order. All worlds share one. */
export class ImpactStage {
  /** The active contacts with a sensor, as the stage before lists them. */
  readonly sensed = new IntList();
  /** The bodies whose paths the present instant has changed. */
  readonly turned = new IntList();
  private readonly queue = new ImpactQueue();
  /** The contacts that strike at the present instant. */
  private readonly due = new IntList();
  private readonly cluster = new Cluster();
  /** The contacts of this instant's clusters, and where those of the present one begin. */
  private readonly gathered = new IntList();
  private clusterStart = 0;

  clear(): void {
    this.sensed.count = this.queue.count = 0;
  }

  /** Ends with `sim.now` at the end of the step. Bodies are left where their last impact was. */
  run(sim: Simulation): void {
    const { sensed } = this;
    const { contacts } = sim;
    const { active } = contacts;
    const { kernel } = sim.solver;
    const { ints } = kernel;
    const known = active.count;
    kernel.run.filterImpactCandidates();
    sim.pairs.resume();
    for (let i = 0, at = kernel.startOf(List.Deflected); i < kernel.lengthOf(List.Deflected); i++)
      sim.pairs.cover(ints[at + i]);
    for (let i = 0; i < kernel.lengthOf(List.ImpactCandidates); i++)
      this.schedule(sim, kernel.contactIn(List.ImpactCandidates, i), false);
    for (let i = known; i < active.count; i++) this.schedule(sim, active.items[i], false);

    while (this.takeDue(sim)) {
      const { items, count } = this.due;
      if (count === 1 && !this.hasSensors(sim, items[0]) && strikeBall(sim, items[0])) {
        // On straight paths, a ball that has left a convex shape cannot come back to it.
        this.sweepAgain(sim, pair.accelerationX === 0 && pair.accelerationY === 0 ? items[0] : NONE);
        continue;
      }
      for (let i = 0; i < count; i++) {
        if (contacts.flags(items[i]) & ContactFlag.Due) this.resolve(sim, items[i]);
      }
      this.sweepAgain(sim, NONE);
    }

    sim.now = sim.settings.timeStep;
    for (let i = known; i < active.count; i++) {
      if (contacts.flags(active.items[i]) & ContactFlag.Sensor) sensed.push(active.items[i]);
    }
    for (let i = 0; i < sensed.count; i++) sweepSensor(sim, sensed.items[i]);
  }

  /** Replaces a contact's prediction. */
  private schedule(sim: Simulation, contact: number, isStruck: boolean): void {
    const { queue } = this;
    const { ints } = sim.contacts;
    const stamp = (ints[contact + Contact.Stamp] = (ints[contact + Contact.Stamp] + 1) & 0xfffffff);
    ints[contact + Contact.Flags] &= ~ContactFlag.Gathered;
    if (!predict(sim, contact, isStruck)) return;
    queue.time = sim.now + pair.time;
    queue.contact = contact;
    queue.stamp = stamp;
    queue.push();
  }

  /** Moves on to the next instant with impacts, and lists them. Returns false if there is none. */
  private takeDue(sim: Simulation): boolean {
    const { queue, due } = this;
    const { ints } = sim.contacts;
    due.count = this.turned.count = this.gathered.count = 0;
    while (
      queue.count > 0 &&
      (due.count === 0 || queue.earliest <= sim.now + INSTANT * sim.settings.timeStep)
    ) {
      queue.pop();
      if (ints[queue.contact + Contact.Stamp] !== queue.stamp) continue;
      if (due.count === 0 && queue.time > sim.now) sim.now = queue.time;
      ints[queue.contact + Contact.Flags] |= ContactFlag.Due;
      due.push(queue.contact);
    }
    return due.count > 0;
  }

  /** Whether either body of a contact has a pair with a sensor, which must follow it to here before it turns. */
  private hasSensors({ bodies, contacts }: Simulation, contact: number): boolean {
    const isStatic = (contacts.flags(contact) & ContactFlag.Static) !== 0;
    for (let own = contact + +isStatic; own < contact + 2 && contacts.sensorCount > 0; own++) {
      for (
        let edge = bodies.firstEdge(contacts.ints[own + Contact.BodyA]);
        edge !== NONE;
        edge = contacts.nextEdge(edge)
      ) {
        if (contacts.flags(contactOf(edge)) & ContactFlag.Sensor) return true;
      }
    }
    return false;
  }

  /** Resolves a contact together with all that are due on the same bodies. */
  private resolve(sim: Simulation, first: number): void {
    const { cluster, gathered } = this;
    const { ints } = sim.contacts;
    const rebound = ContactFlag.Bouncy | ContactFlag.Continuous;
    if ((ints[first + Contact.Flags] & rebound) === rebound) resumeFall(sim, ints[first + Contact.BodyB]);
    cluster.clear();
    let next = (this.clusterStart = gathered.count);
    this.gather(sim, first);
    for (; next < gathered.count; next++) {
      const contact = gathered.items[next];
      const a = this.enlist(sim, ints[contact + Contact.BodyA]);
      cluster.addContact(sim, contact, a, this.enlist(sim, ints[contact + Contact.BodyB]));
    }
    bounce(sim, cluster);
    for (let hit = 0; hit < cluster.hitsEnd; hit += Hit.Size) this.report(sim, hit);
    redirect(sim, cluster);
    for (let i = 0; i < cluster.bodies.count; i++)
      sim.bodies.meta[cluster.bodies.items[i] * BodyMeta.Size + BodyMeta.Mark] = 0;
  }

  private gather({ contacts: { ints } }: Simulation, contact: number): void {
    ints[contact + Contact.Flags] = (ints[contact + Contact.Flags] & ~ContactFlag.Due) | ContactFlag.Gathered;
    this.gathered.push(contact);
  }

  /**
   * Makes a body a member of the cluster, and gathers its other due contacts. A rattling body also brings the
   * contacts that it has been bouncing between: solved together, they end what in turn would never end.
   */
  private enlist(sim: Simulation, body: number): number {
    const { bodies, contacts } = sim;
    const { meta } = bodies;
    const at = body * BodyMeta.Size;
    if (!(meta[at + BodyMeta.Flags] & BodyFlag.Dynamic)) return this.cluster.addBody(sim, body);
    if (meta[at + BodyMeta.Mark] !== 0) return meta[at + BodyMeta.Mark] - 1;
    if (!(meta[at + BodyMeta.Flags] & BodyFlag.Awake)) wake(sim, body);

    const isRattling =
      meta[at + BodyMeta.Impacts] >= RATTLE_IMPACTS &&
      meta[at + BodyMeta.ContactCount] <= BUSY_PAIRS &&
      this.gathered.count - this.clusterStart < RATTLE_CONTACTS;
    if (isRattling || this.due.count > 1 || contacts.sensorCount > 0) {
      const wanted = isRattling ? ContactFlag.Due | ContactFlag.Struck : ContactFlag.Due;
      for (let edge = bodies.firstEdge(body); edge !== NONE; edge = contacts.nextEdge(edge)) {
        const flags = contacts.flags(contactOf(edge));
        if (flags & ContactFlag.Sensor) sweepSensor(sim, contactOf(edge));
        else if (flags & wanted && !(flags & ContactFlag.Gathered) && !isStuck(sim, contactOf(edge)))
          this.gather(sim, contactOf(edge));
      }
    }
    advanceBody(sim, body);
    const member = this.cluster.addBody(sim, body);
    meta[at + BodyMeta.Mark] = member + 1;
    return member;
  }

  private report(sim: Simulation, hit: number): void {
    const { cluster } = this;
    const { hits } = cluster;
    const impulse = cluster.impulseOf(hit);
    if (!(impulse > 0)) return;
    sim.stats.impacts++;
    const contact = hits[hit + Hit.Contact] | 0;
    if (!(sim.contacts.flags(contact) & ContactFlag.Touching)) {
      const at = cluster.bodyOf(hits[hit + Hit.B]) * BodyField.Size;
      const row = hits[hit + Hit.FirstRow] | 0;
      touch.time = sim.now;
      touch.x = sim.bodies.data[at + BodyField.X] + hits[hit + Hit.X];
      touch.y = sim.bodies.data[at + BodyField.Y] + hits[hit + Hit.Y];
      touch.normalX = cluster.system.rows[row + Row.DirectionX];
      touch.normalY = cluster.system.rows[row + Row.DirectionY];
      touch.speed = Math.max(hits[hit + Hit.Speed], 0);
      touch.impulse = impulse;
      beginTouch(sim, contact);
    }
    if (hits[hit + Hit.Restitution] > 0) endTouch(sim, contact);
  }

  /** Predicts afresh, once each, the contacts of the bodies that have turned and those that were resolved, but for `parted`. */
  private sweepAgain(sim: Simulation, parted: number): void {
    const { bodies, contacts } = sim;
    const { meta } = bodies;
    const { items, count } = this.turned;
    for (let i = 0; i < count; i++) {
      sim.pairs.cover(items[i]);
      meta[items[i] * BodyMeta.Size + BodyMeta.Mark] = 1;
    }
    for (let i = 0; i < count; i++) {
      meta[items[i] * BodyMeta.Size + BodyMeta.Mark] = 0;
      for (let edge = bodies.firstEdge(items[i]); edge !== NONE; edge = contacts.nextEdge(edge)) {
        if (
          contactOf(edge) !== parted &&
          meta[contacts.otherBody(edge) * BodyMeta.Size + BodyMeta.Mark] === 0
        )
          this.schedule(sim, contactOf(edge), true);
      }
    }
    for (let i = 0; i < this.gathered.count; i++) {
      const contact = this.gathered.items[i];
      if (contacts.flags(contact) & ContactFlag.Gathered) this.schedule(sim, contact, true);
    }
  }
}
