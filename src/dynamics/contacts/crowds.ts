// Colliders with many pairs: telling which pairs they have, and dropping some where thousands of bodies lie on one spot.
import { convexContains } from '../../shapes/contains.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { BoxChange } from '../state/collider-store.js';
import { findContact } from '../state/contact-lookup.js';
import { Contact } from '../state/contact-store.js';
import { BURIAL_DEPTH, CROWD_PAIRS, MAX_BURIED_PAIRS } from '../state/limits.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { mayPair } from './pairing.js';
import type { PairFilter } from './should-collide.js';

/** Walking a list of this many contacts for each pair is quicker than indexing it. */
const SHORT_LIST = 16;

/** What is known of a collider's pairs. */
interface Census {
  /** The other colliders of its contacts. */
  readonly partners: Set<number>;
  /** How many of its partners hold its centroid, counted up to the depth that buries it. -1 until it is asked. */
  depth: number;
}

/**
 * Thousands of bodies on one spot would make millions of pairs, and with a few each they still spread out. So a
 * pair is dropped if both its colliders are buried: each has its centroid inside many others of its own sort.
 * It is looked at again in the next step.
 */
export class Crowds {
  /** How many pairs have been dropped since `reset`. */
  dropped = 0;
  /** By collider. It is taken for all colliders of a body at once, and holds until a contact is removed. */
  private census: (Census | undefined)[] = [];
  /** The bodies that have had it taken. */
  private readonly bodies = new Set<number>();

  reset(): void {
    this.dropped = 0;
    if (this.bodies.size === 0) return;
    this.census = [];
    this.bodies.clear();
  }

  /** Whether two colliders have a contact. */
  isKnown(state: State, a: number, b: number): boolean {
    const { bodies, colliders } = state;
    if (colliders.pairCount(a) === 0 || colliders.pairCount(b) === 0) return false;
    const shorter = Math.min(bodies.contactCount(colliders.body(a)), bodies.contactCount(colliders.body(b)));
    return shorter <= SHORT_LIST ? findContact(state, a, b) !== NONE : this.of(state, a).partners.has(b);
  }

  /** Whether a new pair is dropped. If so, `a` asks again in the next step. */
  drops(state: State, filter: PairFilter | undefined, a: number, b: number): boolean {
    const { colliders } = state;
    const pairs = Math.min(colliders.pairCount(a), colliders.pairCount(b));
    if (pairs < CROWD_PAIRS || !mayPair(state, a, b)) return false;
    const areDynamic = isDynamic(state, a) && isDynamic(state, b);
    if (!areDynamic && !(colliders.isSensor(a) && colliders.isSensor(b))) return false;

    // A pair that `shouldCollide` refuses loses nothing by waiting.
    if (!areDynamic || !filter || filter(a, b)) {
      if (!this.isBuried(state, filter, a) || !this.isBuried(state, filter, b)) return false;
      if (pairs < MAX_BURIED_PAIRS && !holds(state, a, b) && !holds(state, b, a)) return false;
      this.dropped++;
    }
    if (areDynamic || state.bodies.flags(colliders.body(a)) & BodyFlag.Awake) {
      const wasListed = colliders.changes[a] & BoxChange.Incomplete;
      colliders.setChanges(a, colliders.changes[a] | BoxChange.Incomplete);
      if (!wasListed) state.index.listRenewed(a);
    }
    return true;
  }

  /** Takes a new contact into account. */
  count(state: State, filter: PairFilter | undefined, a: number, b: number): void {
    if (this.bodies.size === 0) return;
    this.addPartner(state, filter, a, b);
    this.addPartner(state, filter, b, a);
  }

  private addPartner(state: State, filter: PairFilter | undefined, own: number, other: number): void {
    if (!this.bodies.has(state.colliders.body(own))) return;
    const census = this.entry(own);
    census.partners.add(other);
    if (census.depth >= 0) deepen(state, filter, census, own, other);
  }

  /** A sensor on a solid body is buried when that body is, however many other sensors it lies in. */
  private isBuried(state: State, filter: PairFilter | undefined, collider: number): boolean {
    const { bodies, colliders } = state;
    let core = colliders.isSensor(collider) ? bodies.firstCollider(colliders.body(collider)) : collider;
    while (core !== NONE && colliders.isSensor(core)) core = colliders.next(core);
    if (core === NONE) core = collider;
    const census = this.of(state, core);
    if (census.depth < 0) {
      census.depth = 0;
      for (const other of census.partners) deepen(state, filter, census, core, other);
    }
    return census.depth >= burialDepth(state, core);
  }

  private of({ bodies, colliders, contacts }: State, collider: number): Census {
    const body = colliders.body(collider);
    if (!this.census[collider] && !this.bodies.has(body)) {
      this.bodies.add(body);
      const { ints } = contacts;
      for (let edge = bodies.firstEdge(body); edge !== NONE; edge = contacts.nextEdge(edge))
        this.entry(ints[edge + Contact.ColliderA]).partners.add(ints[(edge ^ 1) + Contact.ColliderA]);
    }
    return this.entry(collider);
  }

  private entry(collider: number): Census {
    return (this.census[collider] ??= { partners: new Set(), depth: -1 });
  }
}

function burialDepth({ colliders }: State, collider: number): number {
  return colliders.isSensor(collider) ? MAX_BURIED_PAIRS : BURIAL_DEPTH;
}

/** Counts a partner if it helps to bury a collider: a sensor in a sensor, or a solid in a dynamic solid that it meets. */
function deepen(
  state: State,
  filter: PairFilter | undefined,
  census: Census,
  own: number,
  other: number,
): void {
  const isSensor = state.colliders.isSensor(own);
  if (census.depth >= burialDepth(state, own) || isSensor !== state.colliders.isSensor(other)) return;
  if ((isSensor || isDynamic(state, other)) && holds(state, other, own) && (!filter || filter(own, other)))
    census.depth++;
}

function isDynamic({ bodies, colliders }: State, collider: number): boolean {
  return bodies.isDynamic(colliders.body(collider));
}

/** Whether the centroid of `inner` lies in `outer`. */
function holds({ bodies, colliders, index, settings }: State, outer: number, inner: number): boolean {
  const { data } = bodies;
  const { centroid } = colliders.geometries[inner].massData;
  const at = colliders.body(inner) * BodyField.Size;
  const localX = centroid[0] - data[at + BodyField.CenterX];
  const localY = centroid[1] - data[at + BodyField.CenterY];
  const x = data[at + BodyField.X] + data[at + BodyField.Cos] * localX - data[at + BodyField.Sin] * localY;
  const y = data[at + BodyField.Y] + data[at + BodyField.Sin] * localX + data[at + BodyField.Cos] * localY;
  return convexContains(index.place(outer), x, y, settings.touchDistance);
}
