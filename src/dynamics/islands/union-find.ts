// Islands are the sets of a union-find, which has union by size. The members of a set also form a ring, so that they
// can be listed. The kernel shares this file.
import type { int, Ints } from '../../math/portable.js';
import { BodyMeta } from '../state/body-store.js';

/** Makes a body an island by itself. The caller must isolate every other member of its island too. */
export function isolate(meta: Ints, body: int): void {
  meta[body * BodyMeta.Size + BodyMeta.Parent] = -1;
  meta[body * BodyMeta.Size + BodyMeta.NextInIsland] = body;
}

/** The body that stands for a body's island. */
export function rootOf(meta: Ints, body: int): int {
  while (meta[body * BodyMeta.Size + BodyMeta.Parent] >= 0)
    body = meta[body * BodyMeta.Size + BodyMeta.Parent];
  return body;
}

/** Merges the islands of two different roots, and returns the one that stays a root. It writes to their records alone. */
export function merge(meta: Ints, a: int, b: int): int {
  const atA = a * BodyMeta.Size;
  const atB = b * BodyMeta.Size;
  const root = meta[atA + BodyMeta.Parent] <= meta[atB + BodyMeta.Parent] ? a : b;
  meta[root * BodyMeta.Size + BodyMeta.Parent] = meta[atA + BodyMeta.Parent] + meta[atB + BodyMeta.Parent];
  meta[(a + b - root) * BodyMeta.Size + BodyMeta.Parent] = root;
  // Swapping two successors splices two rings into one.
  const next = meta[atA + BodyMeta.NextInIsland];
  meta[atA + BodyMeta.NextInIsland] = meta[atB + BodyMeta.NextInIsland];
  meta[atB + BodyMeta.NextInIsland] = next;
  return root;
}
