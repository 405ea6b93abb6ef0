// The colliders of one static body, seen as rings of the lattice. They are all the state that a terrain has.
import type { Body, Collider, ColliderOptions, World } from '../index.js';
import { Lattice } from './lattice.js';
import { PointIndex } from './point-index.js';
import { isSame, type Ring } from './ring.js';
import type { Square } from './square.js';

/** A collider and its corners. */
export interface Piece {
  readonly collider: Collider;
  readonly ring: Ring;
}

/** Reads and replaces the pieces of a terrain's body. */
export class Ground {
  readonly lattice: Lattice;

  constructor(
    private readonly world: World,
    readonly body: Body,
    private readonly material: ColliderOptions,
  ) {
    this.lattice = new Lattice(world);
  }

  /** Throws unless the world's queries would find the pieces where their rings say. */
  checkEditable(): void {
    const { removed, enabled, type, x, y, rotation, scale } = this.body;
    if (removed) throw new Error("The terrain's body has been removed, and cannot be changed");
    if (
      !enabled ||
      type !== 'static' ||
      x !== 0 ||
      y !== 0 ||
      rotation !== 0 ||
      scale.some((factor) => factor !== 1)
    )
      throw new Error(
        "The terrain's body must be static, enabled, unmoved and unscaled for the terrain to be changed",
      );
  }

  /** The colliders that reach into a square, oldest first. */
  find({ x, y, size }: Square): Collider[] {
    const min = this.lattice.place({ x: x + 0.5, y: y + 0.5 });
    const max = this.lattice.place({ x: x + size - 0.5, y: y + size - 0.5 });
    return this.world.queryAABB({ min, max }, { sensors: true }).filter(({ body }) => body === this.body);
  }

  /** Those of `colliders` that are pieces, with their corners. */
  read(colliders: readonly Collider[]): Piece[] {
    const pieces: Piece[] = [];
    for (const collider of colliders) {
      const shape = collider.getLocalShape();
      if (shape.type === 'polygon')
        pieces.push({ collider, ring: shape.getVertices().map((vertex) => this.lattice.snap(vertex)) });
    }
    return pieces;
  }

  /** Puts `rings` in the place of `pieces`. A piece that is among them stays, and what sleeps on it sleeps on. */
  replace(pieces: Piece[], rings: Ring[]): void {
    const stale = new Set(pieces);
    const byStart = new PointIndex(pieces, ({ ring }) => ring[0]);
    const added: Collider[] = [];
    try {
      for (const ring of rings) {
        const same = byStart.take(ring[0], (piece) => areEqual(piece.ring, ring));
        if (same) stale.delete(same);
        else added.push(this.body.addCollider(this.lattice.toPolygon(ring), this.material));
      }
    } catch (error) {
      // Only the world can tell that it is full.
      for (const collider of added) collider.remove();
      throw error;
    }
    for (const { collider } of stale) collider.remove();
  }
}

function areEqual(a: Ring, b: Ring): boolean {
  return a.length === b.length && a.every((point, i) => isSame(point, b[i]));
}
