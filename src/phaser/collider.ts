import * as Phaser from 'phaser';
import { refuse } from '../math/checks.js';
import { CaromBody } from './body.js';
import { checkLayer, isLayer, type Layer } from './tile-layer.js';

/** A game object, a group, a tile layer, a body, or an array of those. Groups and arrays may change later. */
export type ColliderTarget =
  Phaser.GameObjects.GameObject | Phaser.GameObjects.Group | CaromBody | readonly ColliderTarget[];

/** One side of a touch: a game object, a tile, or a body that has no game object. */
export type Party = Phaser.GameObjects.GameObject | Phaser.Tilemaps.Tile | CaromBody;

/** Is given the two sides, in the order of the targets. It may declare the types that it expects. */
export type ColliderCallback<A = Party, B = Party> = (a: A, b: B) => unknown;

/** What `add.collider` and `add.overlap` return. */
export interface CaromCollider {
  /** While false, it is as if it were not there. Default: true. */
  active: boolean;
  /** Removes it for good. */
  destroy(): void;
}

/** What a target holds at one moment. */
export interface Members {
  bodies: Set<CaromBody>;
  layers: Layer[];
  /** Whether all of it has been destroyed, so that it will never hold anything again. */
  isGone: boolean;
}

/** Returns `target` if it is one. */
export function checkTarget(target: ColliderTarget, name: string): ColliderTarget {
  if (Array.isArray(target)) target.forEach((item, i) => checkTarget(item, `${name}[${i}]`));
  else if (isLayer(target)) checkLayer(target);
  else if (
    ![Phaser.GameObjects.GameObject, Phaser.GameObjects.Group, CaromBody].some(
      (type) => target instanceof type,
    )
  )
    refuse(target, name, 'a game object, a group, a tile layer, a body or an array of those');
  return target;
}

/** The bodies and layers of `target`. */
export function listMembers(target: ColliderTarget): Members {
  const members: Members = { bodies: new Set(), layers: [], isGone: !Array.isArray(target) };
  const visit = (item: ColliderTarget): void => {
    if (Array.isArray(item)) return item.forEach(visit);
    if (item instanceof CaromBody ? item.removed : !(item as Phaser.GameObjects.GameObject).scene) return;
    members.isGone = false;
    if (item instanceof Phaser.GameObjects.Group) return item.getChildren().forEach(visit);
    if (isLayer(item)) members.layers.push(item);
    const body: unknown = item instanceof CaromBody ? item : (item as Phaser.GameObjects.GameObject).body;
    if (body instanceof CaromBody && !body.removed && body.enabled) members.bodies.add(body);
  };
  visit(target);
  return members;
}
