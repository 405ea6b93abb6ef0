// What each constraint tells islands.ts about its solver bodies, as it is packed.

import { accumulate, ifPositive, Lane, least, mul, read, splat, sub } from '../../kernel/assembly/lanes';
import { fieldAt, getInt, header, setHeader, setInt, setting } from '../../kernel/assembly/memory';
import { Block, Choice, FixedBody, Note, SolverBody } from '../../kernel/layout';
import { SolverSetting, SolverWord } from '../../kernel/subjects/solver';
import { invert } from './blocks';

/** Whether the world corrects loads at all. */
export function correctsLoads(): bool {
  return setting(SolverSetting.LoadTolerance) < Infinity;
}

/** Merges the islands of two solver bodies, by union-find. Returns false if one is immovable, and so has no part in an island. */
export function linkBodies(a: usize, b: usize): bool {
  if (getInt(a, SolverBody.InverseMass) == 0 || getInt(b, SolverBody.InverseMass) == 0) {
    const free = freeOf(a, b);
    if (a + b - free != FixedBody.Ground) markChoice(free, Choice.TouchesKinematic);
    return false;
  }
  const rootA = rootOf(a);
  const rootB = rootOf(b);
  setInt(max(rootA, rootB), SolverBody.Parent, <i32>min(rootA, rootB));
  setHeader(SolverWord.Merges, header(SolverWord.Merges) + i32(rootA != rootB));
  return true;
}

/** The same for a joint, which is also counted. */
export function linkJointed(a: usize, b: usize): void {
  const word = linkBodies(a, b) ? SolverBody.Joints : SolverBody.Anchors;
  setInt(freeOf(a, b), word, getInt(freeOf(a, b), word) + 1);
}

/** Of two solver bodies, B unless it is immovable. */
export function freeOf(a: usize, b: usize): usize {
  return select(b, a, getInt(b, SolverBody.InverseMass));
}

export function markChoice(member: usize, choice: i32): void {
  setInt(member, SolverBody.Choices, getInt(member, SolverBody.Choices) | choice);
}

/**
 * Adds to the `Note`s of the bodies of a block that has their inverse masses. `sag` is a constraint's error under its
 * present load, in tolerances, and falls to the lighter body. `speed` is the approach that it must stop in this step,
 * and `bears` is 1 if it can carry a load now.
 */
export function noteLanes(at: usize, sag: Lane, speed: Lane, bears: Lane): void {
  const zero = splat(0);
  const one = splat(1);
  const inverseA = read(at, Block.InverseMassA);
  const inverseB = read(at, Block.InverseMassB);
  const links = ifPositive(least(inverseA, inverseB), one, zero);
  const bearing = mul(links, bears);
  const supports = sub(bears, bearing);
  const a = fieldAt(at, Block.WriteA);
  const b = fieldAt(at, Block.WriteB);
  accumulate(a, Note.Degree, true, one, supports, zero, zero);
  accumulate(b, Note.Degree, true, one, supports, links, bearing);
  if (!correctsLoads()) return;
  const leadOfA = sub(inverseA, inverseB);
  accumulate(a, Note.Strain, false, ifPositive(leadOfA, sag, zero), speed, invert(inverseB), zero);
  accumulate(b, Note.Strain, false, ifPositive(leadOfA, zero, sag), speed, invert(inverseA), zero);
}

function rootOf(body: usize): usize {
  let parent: usize = getInt(body, SolverBody.Parent);
  while (parent != body) {
    const next = getInt(parent, SolverBody.Parent);
    setInt(body, SolverBody.Parent, next);
    body = next;
    parent = getInt(body, SolverBody.Parent);
  }
  return body;
}
