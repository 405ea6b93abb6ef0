// What each constraint tells islands.ts about its solver bodies, as it is packed.

import { merge, rootOf } from '../../islands/union-find';
import { accumulate, ifPositive, Lane, least, mul, read, splat, sub } from '../../kernel/assembly/lanes';
import { fieldAt, getInt, header, setHeader, setInt, setting } from '../../kernel/assembly/memory';
import { bodyMetas } from '../../kernel/assembly/portable';
import { Block, Choice, FixedBody, Note, SolverBody } from '../../kernel/layout';
import { SolverSetting, SolverWord } from '../../kernel/subjects/solver';
import { invert } from './blocks';

/** Whether the world corrects loads at all. */
export function correctsLoads(): bool {
  return setting(SolverSetting.LoadTolerance) < Infinity;
}

/** Merges the islands of two solver bodies. Returns false if one is immovable, and so has no part in an island. */
export function linkBodies(a: usize, b: usize): bool {
  if (getInt(a, SolverBody.InverseMass) == 0 || getInt(b, SolverBody.InverseMass) == 0) {
    const free = freeOf(a, b);
    if (a + b - free != FixedBody.Ground) markChoice(free, Choice.TouchesKinematic);
    return false;
  }
  if (getInt(a, SolverBody.Root) != getInt(b, SolverBody.Root)) mergeIslands(a, b);
  return true;
}

function mergeIslands(a: usize, b: usize): void {
  const meta = bodyMetas();
  let root = rootOf(meta, getInt(a, SolverBody.Root));
  const other = rootOf(meta, getInt(b, SolverBody.Root));
  if (root != other) {
    root = merge(meta, root, other);
    setHeader(SolverWord.Merges, header(SolverWord.Merges) + 1);
  }
  setInt(a, SolverBody.Root, root);
  setInt(b, SolverBody.Root, root);
}

/** As `linkBodies`, and counts the joint. */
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
 * Counts a block's constraints in their bodies' `Note`s. The block must have their inverse masses. `bears` is 1 where a
 * constraint can carry a load now.
 */
export function noteLinks(at: usize, bears: Lane): void {
  const zero = splat(0);
  const one = splat(1);
  const links = ifPositive(least(read(at, Block.InverseMassA), read(at, Block.InverseMassB)), one, zero);
  const bearing = mul(links, bears);
  const supports = sub(bears, bearing);
  accumulate(fieldAt(at, Block.WriteA), Note.Degree, true, one, supports, zero, zero);
  accumulate(fieldAt(at, Block.WriteB), Note.Degree, true, one, supports, links, bearing);
}

/**
 * Records a block's loads in its bodies' `Note`s. `sag` is a constraint's error under its present load, in tolerances,
 * and falls to the lighter body. `speed` is the approach that it must stop in this step.
 */
export function noteLoads(at: usize, sag: Lane, speed: Lane): void {
  const zero = splat(0);
  const inverseA = read(at, Block.InverseMassA);
  const inverseB = read(at, Block.InverseMassB);
  const leadOfA = sub(inverseA, inverseB);
  const a = fieldAt(at, Block.WriteA);
  const b = fieldAt(at, Block.WriteB);
  accumulate(a, Note.Strain, false, ifPositive(leadOfA, sag, zero), speed, invert(inverseB), zero);
  accumulate(b, Note.Strain, false, ifPositive(leadOfA, zero, sag), speed, invert(inverseA), zero);
}
