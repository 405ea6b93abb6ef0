// Arcade's `collider` and `overlap`: who passes through whom, and the callbacks after each step.
import * as Phaser from 'phaser';
import { type AABB, type Collider, timeOfImpact, type Vec2, type World } from '../index.js';
import { type CaromBody, isLive, listLastingContacts } from './body.js';
import {
  type CaromCollider,
  type ColliderCallback,
  type ColliderTarget,
  listMembers,
  type Members,
  type Party,
} from './collider.js';
import type { CollisionPair } from './pairs.js';
import { findOverlappedTiles, isLayer, type TileLayer } from './tile-layer.js';

/** What one call of `add.collider` or `add.overlap` asked for. */
export interface Request {
  isOverlap: boolean;
  targets: [ColliderTarget, ColliderTarget];
  callback?: ColliderCallback;
  process?: ColliderCallback;
}

interface Rule extends Request {
  handle: CaromCollider;
  /** As they were when the step began. */
  sides: Members[];
}

/** Two colliders that met, with where if they may have parted again. */
type Meeting = [a: Collider, b: Collider, point?: Vec2 | null];

/** Two colliders that an overlap lets pass, and where their bodies were at the start of the step. */
type Passing = [a: Collider, b: Collider, ax: number, ay: number, bx: number, by: number];

/** A body's box is shrunk by this many pixels, so that it does not claim the tiles that it only borders. */
const TILE_MARGIN = 0.5;

const WITH_SENSORS = { sensors: true };

const bodyOf = (collider: Collider): CaromBody => collider.body as CaromBody;

/** The colliders and overlaps of one world. */
export class Colliders {
  private readonly rules = new Set<Rule>();
  /** The rules that have a say in what collides. */
  private filtering: Rule[] = [];
  private passing: Passing[] = [];

  /** `onChange` is called when `allows` may have other answers. */
  constructor(
    private readonly world: World,
    private readonly layers: ReadonlyMap<CaromBody, TileLayer>,
    private readonly onChange: () => void,
  ) {}

  /** Whether `allows` may refuse a pair. */
  get isFiltering(): boolean {
    return this.filtering.length > 0;
  }

  add(request: Request): CaromCollider {
    const handle = { active: true, destroy: (): void => void this.rules.delete(rule) };
    const rule: Rule = { ...request, handle, sides: request.targets.map(listMembers) };
    this.rules.add(rule);
    return handle;
  }

  clear(): void {
    this.rules.clear();
    this.filtering = [];
    this.passing = [];
  }

  /** Notes who is in each group. Phaser 3 takes time in proportion to a group's size to say if it holds an object. */
  prepareStep(): void {
    this.passing = [];
    for (const rule of this.rules) {
      rule.sides = rule.targets.map(listMembers);
      if (rule.sides.some(({ isGone }) => isGone)) this.rules.delete(rule);
    }
    const active = [...this.rules].filter(({ handle }) => handle.active);
    const filtering = active.some(({ isOverlap, process }) => isOverlap || process) ? active : [];
    const isSame =
      filtering.length === this.filtering.length && filtering.every((rule, i) => rule === this.filtering[i]);
    this.filtering = filtering;
    if (!isSame) this.onChange();
  }

  /** Whether two colliders meet. Solid ones pass if an overlap covers them and no collider does. */
  allows(a: Collider, b: Collider): boolean {
    let [passes, collides] = [false, false];
    for (const rule of this.filtering) {
      const meeting = orient(rule, [a, b]);
      if (!meeting) continue;
      if (a.sensor || b.sensor) return true;
      if (rule.isOverlap) passes ||= !this.layers.has(bodyOf(a)) && !this.layers.has(bodyOf(b));
      else if (!rule.process || this.listParties(meeting).some((two) => rule.process?.(...two) !== false))
        collides = true;
      else passes = true;
    }
    if (collides || !passes) return true;
    this.passing.push([a, b, a.body.x, a.body.y, b.body.x, b.body.y]);
    return false;
  }

  /** Calls each callback once for each two that have touched in this step. */
  finishStep(begun: readonly CollisionPair[]): void {
    const crossings = findCrossings(this.passing);
    // A bullet has passed through what it overlaps by the time that a wall stops it.
    for (const rule of [...this.rules].sort((a, b) => +b.isOverlap - +a.isOverlap)) {
      if (!rule.callback || !rule.handle.active) continue;
      const meetings = begun
        .filter(({ isSensor }) => isSensor || !rule.isOverlap)
        .map(({ colliderA, colliderB, point }): Meeting => [colliderA, colliderB, point]);
      const all = meetings.concat(rule.isOverlap ? crossings : [], this.findLasting(rule));
      const parties = all.flatMap((found) => {
        const meeting = orient(rule, found);
        const isOfLayer =
          rule.isOverlap && [found[0], found[1]].some((side) => this.layers.has(bodyOf(side)));
        return meeting && !isOfLayer ? this.listParties(meeting) : [];
      });
      this.call(rule, rule.isOverlap ? parties.concat(findTileOverlaps(rule)) : parties);
    }
  }

  /** What the smaller side of a rule touches, or overlaps, at the end of the step. */
  private findLasting({ sides, isOverlap }: Rule): Meeting[] {
    const [first, second] = sides.map(({ bodies, layers }) => (layers.length > 0 ? Infinity : bodies.size));
    const meetings: Meeting[] = [];
    for (const body of sides[first <= second ? 0 : 1].bodies) {
      if (!isLive(body) || (isOverlap && this.layers.has(body))) continue;
      if (!isOverlap)
        for (const { colliderA, colliderB } of listLastingContacts(body))
          meetings.push([colliderA, colliderB]);
      else
        for (const own of body.colliders)
          for (const other of this.world.queryShape(own.getShape(), WITH_SENSORS))
            if (other.body !== body) meetings.push([own, other]);
    }
    if (isOverlap) return meetings;
    for (const { body } of this.world.characters)
      for (const other of (body as CaromBody).walker?.touched ?? [])
        meetings.push([body.colliders[0], other]);
    return meetings;
  }

  /** Whom a meeting is between. A collider of a layer stands for those of its tiles that were met. */
  private listParties([a, b, point]: Meeting): [Party, Party][] {
    if (a.removed || b.removed) return [];
    const list = (own: Collider, other: Collider): Party[] => {
      const body = bodyOf(own);
      const tiles = this.layers
        .get(body)
        ?.findTiles(own, point ? { min: point, max: point } : getInnerBox(other));
      return tiles ?? [body.gameObject ?? body];
    };
    return list(a, b).flatMap((first) => list(b, a).map((second): [Party, Party] => [first, second]));
  }

  private call(rule: Rule, parties: [Party, Party][]): void {
    const called = new Map<Party, Set<Party>>();
    for (const [a, b] of parties) {
      if (called.get(a)?.has(b) || called.get(b)?.has(a)) continue;
      called.set(a, (called.get(a) ?? new Set<Party>()).add(b));
      // An earlier call may have put either away, or the rule itself.
      if (!this.rules.has(rule) || !rule.handle.active || !isPresent(a) || !isPresent(b)) continue;
      if (!rule.isOverlap || rule.process?.(a, b) !== false) rule.callback?.(a, b);
    }
  }
}

/** The meeting in the order of the rule's targets, or null if the rule does not cover it. */
function orient({ sides: [first, second] }: Rule, [a, b, point]: Meeting): Meeting | null {
  if (first.bodies.has(bodyOf(a)) && second.bodies.has(bodyOf(b))) return [a, b, point];
  return first.bodies.has(bodyOf(b)) && second.bodies.has(bodyOf(a)) ? [b, a, point] : null;
}

/** Those that met on their way through the step, which is taken as straight, with the earliest first. */
function findCrossings(passing: Passing[]): Meeting[] {
  const found = passing.flatMap(([a, b, ax, ay, bx, by]) => {
    if (a.removed || b.removed) return [];
    const goBack = ({ body }: Collider, x: number, y: number): Vec2 => [x - body.x, y - body.y];
    const hit = timeOfImpact(a.getShape(), goBack(a, ax, ay), b.getShape(), goBack(b, bx, by));
    return hit ? [{ a, b, age: hit.fraction }] : [];
  });
  return found.sort((first, second) => second.age - first.age).map(({ a, b }) => [a, b]);
}

function findTileOverlaps({ sides }: Rule): [Party, Party][] {
  return sides.flatMap(({ layers }, side) =>
    layers.flatMap((layer) =>
      [...sides[1 - side].bodies]
        .filter((body) => isLive(body) && !isLayer(body.gameObject))
        .flatMap((body) => {
          const party = body.gameObject ?? body;
          const tiles = body.colliders.flatMap((collider) => findOverlappedTiles(layer, collider.getShape()));
          return tiles.map((tile): [Party, Party] => (side === 0 ? [tile, party] : [party, tile]));
        }),
    ),
  );
}

function getInnerBox(collider: Collider): AABB {
  const { min, max } = collider.getShape().getAABB();
  return {
    min: [min[0] + TILE_MARGIN, min[1] + TILE_MARGIN],
    max: [max[0] - TILE_MARGIN, max[1] - TILE_MARGIN],
  };
}

function isPresent(party: Party): boolean {
  if (party instanceof Phaser.Tilemaps.Tile)
    return party.index >= 0 && party.layer.data[party.y]?.[party.x] === party;
  const body: unknown = party instanceof Phaser.GameObjects.GameObject ? party.body : party;
  return !!body && isLive(body as CaromBody);
}
