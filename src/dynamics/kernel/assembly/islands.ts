// After the sub-steps: finds which bodies the solver has linked, and how far each island has given under its load.
// It is a union-find over the solver bodies, in the words that the warm start has finished with.

import { BodyField, BodyFlag, BodyMeta } from '../../state/body-store';
import {
  HEAP_BODIES,
  HEAVY_RATIO,
  MAX_CONTACT_SAG,
  MAX_EXACT_BODIES,
  MAX_SAG_SHARE,
  SUB_STEP_RATE,
} from '../../state/tuning';
import { Setting } from '../header';
import { Block, BlockPoint, ContactBlock, ContactPart, FixedBody, Island, SolverBody } from '../layout';
import { SolverList, SolverWord, Spring } from '../subjects/solver';
import { FIELD_BYTES, hasPart } from './blocks';
import { memberAt } from './bodies';
import {
  LANE_BYTES,
  Lane,
  add,
  greatest,
  ifPositive,
  least,
  mul,
  read,
  readAll,
  splat,
  sub,
  write,
} from './lanes';
import {
  append,
  bodyAt,
  bodyMetaAt,
  get,
  getFloat,
  getInt,
  greater,
  header,
  itemOf,
  lengthOf,
  lesser,
  setFloat,
  setHeader,
  setInt,
  setting,
} from './memory';

/** A contact's sag becomes grave this many times sooner than a joint's, since it is seen as overlap. */
const SAG_WEIGHT = 4.0;

/** Makes each solver body an island by itself. */
export function startIslands(): void {
  const end = memberAt(lengthOf(SolverList.Bodies));
  for (let body = memberAt(0); body < end; body += SolverBody.Size * 4) {
    setInt(body, Island.Worst, 0);
    setInt(body, Island.Parent, <i32>body);
    setInt(body, Island.Size, 1);
    setInt(body, Island.Strain, 0);
    setInt(body, Island.ContactSag, 0);
  }
}

/** Links the bodies of each contact in a block, and notes how far it sags. */
export function linkContacts(block: usize): void {
  for (let at = block; at < block + FIELD_BYTES; at += LANE_BYTES) findSag(block, at);
  for (let lane = block; lane < block + getInt(block, Block.Filled) * 4; lane += 4) {
    const b = getInt(lane, Block.WriteB);
    // Floats that are not negative have the order of their bits.
    setInt(b, Island.ContactSag, max(getInt(b, Island.ContactSag), getInt(lane, ContactBlock.TangentMass)));
    linkBodies(getInt(lane, Block.WriteA), b);
  }
}

/**
 * Writes over `TangentMass` how far the contact's spring sags under its load. A blow between like bodies is over
 * before that shows, so the load counts only if it has lasted through the step, or if one body is much the heavier.
 */
function findSag(block: usize, at: usize): void {
  let impulse = read(at + ContactBlock.FirstPoint * 4, BlockPoint.Impulse);
  if (hasPart(block, ContactPart.SecondPoint))
    impulse = add(impulse, read(at + ContactBlock.SecondPoint * 4, BlockPoint.Impulse));
  const total = read(at, ContactBlock.TotalImpulse);
  const mean = mul(total, splat(<f32>(setting(Setting.SubStep) / setting(Setting.TimeStep))));
  const lasting = ifPositive(
    sub(mul(splat(2), least(impulse, mean)), greatest(impulse, mean)),
    mean,
    splat(0),
  );
  const inverseA = read(at, Block.InverseMassA);
  const inverseB = read(at, Block.InverseMassB);
  const load = ifPositive(unevenness(at), greatest(impulse, mean), lasting);
  const spring = (SolverWord.Springs + i32(hasPart(block, ContactPart.Firm)) * Spring.Size) * 4;
  write(
    at,
    ContactBlock.TangentMass,
    mul(mul(load, add(inverseA, inverseB)), readAll(spring, Spring.Compliance)),
  );
}

/** Positive where both bodies can move, and one is much the heavier. */
export function unevenness(at: usize): Lane {
  const heavier = least(read(at, Block.InverseMassA), read(at, Block.InverseMassB));
  const lighter = greatest(read(at, Block.InverseMassA), read(at, Block.InverseMassB));
  return ifPositive(heavier, sub(lighter, mul(heavier, splat(<f32>HEAVY_RATIO))), splat(0));
}

/** Joins the islands of two solver bodies. The sink, which stands for all that cannot move, joins nothing. */
function linkBodies(a: usize, b: usize): void {
  if (a == FixedBody.Sink * 4 || b == FixedBody.Sink * 4) return;
  const rootA = rootOf(a);
  const rootB = rootOf(b);
  if (rootA == rootB) return;
  const sizeA = getInt(rootA, Island.Size);
  const sizeB = getInt(rootB, Island.Size);
  const root = sizeA < sizeB ? rootB : rootA;
  setInt(rootA + rootB - root, Island.Parent, <i32>root);
  setInt(root, Island.Size, sizeA + sizeB);
}

/** Links two bodies of a joint, and notes how far it has given, as a share of what is allowed. */
export function linkJoint(a: usize, b: usize, strain: f64): void {
  const body = b == FixedBody.Sink * 4 ? a : b;
  setFloat(body, Island.Strain, greater(strain, getFloat(body, Island.Strain)));
  linkBodies(a, b);
}

/** Marks the bodies of large islands as in a heap, and lists one body of each strained island that is not too large.
 * That body's parent is the island's root. */
export function listStrainedIslands(): void {
  setHeader(SolverWord.Oversized, 0);
  const meter = setting(Setting.Meter);
  const firmness = sagScale();
  for (let i = 0; i < lengthOf(SolverList.Bodies); i++) {
    const slot = itemOf(SolverList.Bodies, i);
    const member = memberAt(i);
    const root = rootOf(member);
    const size = getInt(root, Island.Size);
    const meta = bodyMetaAt(slot);
    const flags = getInt(meta, BodyMeta.Flags);
    setInt(
      meta,
      BodyMeta.Flags,
      (flags & ~BodyFlag.Exact) | (abs(size) > HEAP_BODIES ? BodyFlag.InHeap | BodyFlag.Leaning : 0),
    );
    if (size < -MAX_EXACT_BODIES) continue;

    const allowedSag = lesser(
      MAX_CONTACT_SAG * meter,
      MAX_SAG_SHARE * greater(get(bodyAt(slot), BodyField.Extent), setting(Setting.Slop)),
    );
    const sag = (getFloat(member, Island.ContactSag) * firmness) / allowedSag;
    const strain = getFloat(member, Island.Strain);
    // An island that was solved exactly stays so until its load has fallen well below the bound.
    const bound = flags & BodyFlag.Exact ? 0.5 : 1;
    // The soft solver's effective masses know nothing of locks, so it is slow to stop a locked body.
    const isHeldByLock = (flags & BodyFlag.Locks) != 0 && (flags & BodyFlag.Solved) != 0;
    if (!isHeldByLock && strain <= bound && sag <= bound) continue;
    setFloat(root, Island.Worst, greater(getFloat(root, Island.Worst), greater(strain, SAG_WEIGHT * sag)));
    if (size < 0) continue;
    setInt(root, Island.Size, -size);
    setInt(member, Island.Parent, <i32>root);
    if (size <= MAX_EXACT_BODIES) append(SolverList.Strained, slot);
    else setHeader(SolverWord.Oversized, header(SolverWord.Oversized) + 1);
  }
}

/** Shorter sub-steps than the default stiffen the springs. A sag is judged as it would be without, or they would do harm. */
export function sagScale(): f64 {
  const ratio = 1 / (SUB_STEP_RATE * setting(Setting.SubStep));
  return greater(ratio * ratio, 1);
}

function rootOf(body: usize): usize {
  let parent: usize = getInt(body, Island.Parent);
  while (parent != body) {
    const next = getInt(parent, Island.Parent);
    setInt(body, Island.Parent, next);
    body = next;
    parent = getInt(body, Island.Parent);
  }
  return body;
}
