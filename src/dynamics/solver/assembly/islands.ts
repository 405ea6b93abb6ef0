// Chooses the bodies that need the direct solver. A soft constraint's stiffness is in proportion to its effective mass,
// and one Gauss-Seidel pass carries a load only one link further, so a light body sags under a heavy one.
//
// Before the sub-steps, this finds the islands by union-find, and estimates each body's strain: the error that the SIMD
// lanes would leave it with, as a multiple of `loadTolerance`. Each constraint is recorded as it is packed, in the
// `Note` words of its solver bodies. The choice for an island depends on that island alone.

import {
  bodyAt,
  bodyFlags,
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
} from '../../kernel/assembly/memory';
import { Setting } from '../../kernel/header';
import { Choice, FixedBody, Note, SolverBody } from '../../kernel/layout';
import { SolverList, SolverSetting, SolverWord, Spring } from '../../kernel/subjects/solver';
import { BodyField, BodyFlag, BodyMeta } from '../../state/body-store';
import {
  BRIEF_SHARE,
  CHAIN_LOOPS,
  HEAP_BODIES,
  HEAVY_RATIO,
  JOINT_LOOPS,
  LOAD_TOLERANCE,
  MESH_LOOPS,
  SMALL_SHARE,
  SUB_STEP_RATE,
} from '../../state/tuning';
import { memberAt } from './bodies';
import { Group, addressOf, create } from './groups/records';

const MOVER = BodyFlag.Dynamic | BodyFlag.Jointed;

/** The totals of an island, which last for one step. */
@unmanaged
export class Island {
  size: i32;
  /** How many of its bodies need a group. */
  chosen: i32;
  /** How many contacts, and how many joints, link two of its bodies. */
  contacts: i32;
  joints: i32;
  /**
   * The number of its joints, including those to immovable bodies, minus its jointed bodies: how many kinematic loops
   * they close.
   */
  closures: i32;
  /** How many of its constraints bear a load: on immovable bodies, and between its own. */
  supports: i32;
  bearing: i32;
  /** Whether one of its bodies is past the tolerance, and is left in the lanes all the same. */
  isStrained: bool;
  /** Whether a kinematic body acts on it. */
  isDriven: bool;
  mass: f64;
  heaviest: f64;
  inverseMasses: f64;
  /** The fastest approach that it must stop, and the least impulse that would break one of its joints. */
  speed: f64;
  strength: f64;
  /** The sum of its bodies' strains, and the greatest strain times mass among those past the tolerance. */
  strains: f64;
  load: f64;
  /** The same among the bodies of its closed chains. */
  chainLoad: f64;
  /**
   * The number of loops in its constraint graph, weighted by their cost, and one over the number of paths that share a
   * load.
   */
  loops: f64;
  perPath: f64;
  /** The greatest strain at which its bodies stay in the lanes. It grows with the loops of contacts. */
  tolerance: f64;
  /**
   * The part of the greatest load that is assumed to reach every body, and the share of the island's total strain that
   * a body must exceed to be chosen.
   */
  spread: f64;
  bar: f64;
  /** The constraints that are corrected, if any are. */
  group: Group;
}

/** Whether the world corrects loads at all. */
export function corrects(): bool {
  return setting(SolverSetting.LoadTolerance) < Infinity;
}

/**
 * Records a constraint between two solver bodies, and merges their islands. `sag` is its error under its present load,
 * in tolerances, and `speed` the approach that it must stop in this step. `kind` is `Note.Contacts` or `Note.Joints`,
 * and `bears` is 1 if it can carry a load now.
 */
export function noteConstraint(a: usize, b: usize, sag: f64, speed: f64, kind: i32, bears: i32): void {
  const inverseA = getFloat(a, SolverBody.Inverse);
  const inverseB = getFloat(b, SolverBody.Inverse);
  raise(select(a, b, inverseA > inverseB), Note.Strain, sag);
  if (inverseA == 0 || inverseB == 0) {
    const free = select(a, b, inverseB == 0);
    noteEnd(free, speed, Infinity);
    if (a + b - free != FixedBody.Ground)
      setInt(free, Note.IsChosen, getInt(free, Note.IsChosen) | Choice.Driven);
    if (kind == Note.Joints) setInt(free, kind, getInt(free, kind) + (1 << 16));
    return setInt(free, Note.Supports, getInt(free, Note.Supports) + bears);
  }
  noteEnd(a, speed, inverseB);
  noteEnd(b, speed, inverseA);
  const rootA = rootOf(a);
  const rootB = rootOf(b);
  setInt(b, kind, getInt(b, kind) + 1);
  setInt(b, Note.Supports, getInt(b, Note.Supports) + (bears << 16));
  setInt(max(rootA, rootB), Note.Parent, <i32>min(rootA, rootB));
  setHeader(SolverWord.Merges, header(SolverWord.Merges) + i32(rootA != rootB));
}

function noteEnd(member: usize, speed: f64, otherInverse: f64): void {
  setInt(member, Note.Degree, getInt(member, Note.Degree) + 1);
  raise(member, Note.Speed, speed);
  setFloat(member, Note.Neighbour, lesser(otherInverse, getFloat(member, Note.Neighbour)));
}

/** Notes the impulse that would break a joint of a solver body. */
export function noteStrength(member: usize, impulse: f64): void {
  if (getInt(member, SolverBody.Inverse) != 0)
    setFloat(member, Note.Strength, lesser(impulse, getFloat(member, Note.Strength)));
}

function raise(member: usize, word: i32, value: f64): void {
  setFloat(member, word, greater(value, getFloat(member, word)));
}

/** Finds the islands, and marks the solver bodies whose constraints need a group. Returns a bound on how many links and groups those make. */
export function chooseBodies(): i32 {
  const count = lengthOf(SolverList.Bodies);
  for (let i = 0; i < count; i++) joinIsland(memberAt(i), itemOf(SolverList.Bodies, i));
  for (let i = 0; i < count && corrects(); i++) findStrain(memberAt(i), itemOf(SolverList.Bodies, i));
  let chosen = 0;
  setHeader(SolverWord.StrainedIslands, 0);
  for (let i = 0; i < count; i++) chosen += i32(choose(memberAt(i), itemOf(SolverList.Bodies, i)));
  // If half of an island is chosen, so is the rest, because a group that is a whole island may take longer slices. A
  // small island that a kinematic body presses on is also taken whole, because a group can detect a squeeze only if it
  // has the contacts on both sides.
  let records = 0;
  for (let i = 0; i < count && chosen > 0; i++) {
    const member = memberAt(i);
    const island = islandOf(member);
    const isPressed = island.isDriven && island.chosen > 0 && island.loops <= CHAIN_LOOPS;
    if (2 * island.chosen >= island.size || isPressed) {
      island.chosen = island.size;
      setInt(member, Note.IsChosen, Choice.Chosen);
    }
    if (getInt(member, Note.IsChosen)) records += 1 + getInt(member, Note.Degree);
  }
  return records;
}

export function islandOf(member: usize): Island {
  return changetype<Island>(getInt(member, Note.Parent));
}

/**
 * Adds a body to its island's totals. Its parent in the union-find comes earlier, and so has its `Island` by now. The
 * address of that replaces the link to the parent.
 */
function joinIsland(member: usize, slot: i32): void {
  const parent: usize = getInt(member, Note.Parent);
  const island = parent == member ? create<Island>() : islandOf(parent);
  if (parent == member) island.strength = Infinity;
  setInt(member, Note.Parent, <i32>addressOf(island));
  island.size++;
  if (getInt(member, Note.IsChosen) & Choice.Driven) island.isDriven = true;
  island.contacts += getInt(member, Note.Contacts);
  const joints = getInt(member, Note.Joints);
  island.joints += joints & 0xffff;
  island.closures += (joints & 0xffff) + (joints >>> 16) - i32((bodyFlags(slot) & MOVER) == MOVER);
  island.supports += getInt(member, Note.Supports) & 0xffff;
  island.bearing += getInt(member, Note.Supports) >>> 16;
  island.mass += get(bodyAt(slot), BodyField.Mass);
  island.heaviest = greater(get(bodyAt(slot), BodyField.Mass), island.heaviest);
  island.inverseMasses += getFloat(member, SolverBody.Inverse);
  island.speed = greater(getFloat(member, Note.Speed), island.speed);
  island.strength = lesser(getFloat(member, Note.Strength), island.strength);
}

/** Derives an island's loops, load paths and tolerance from its counts of bodies and constraints. */
function measureIsland(island: Island): void {
  const all = max(island.contacts + island.joints - island.size + 1, 0);
  const ofJoints = max(island.joints - island.size + 1, 0);
  island.loops = <f64>(all - ofJoints) + <f64>ofJoints / JOINT_LOOPS;
  island.perPath =
    1 /
    greater(lesser(<f64>max(island.bearing - island.size + 1, 0), island.loops) + <f64>island.supports, 1);
  island.tolerance = 1 + <f64>min(all, island.contacts) / HEAP_BODIES;
}

/** Estimates a body's strain: the larger of its sag under load and its compression under a blow, in tolerances. */
function findStrain(member: usize, slot: i32): void {
  const inverse = getFloat(member, SolverBody.Inverse);
  if (inverse == 0) return;
  const island = islandOf(member);
  if (island.tolerance == 0) measureIsland(island);
  const mass = get(bodyAt(slot), BodyField.Mass);
  const extent = greater(get(bodyAt(slot), BodyField.Extent), setting(Setting.Slop));
  const scale = greater((LOAD_TOLERANCE * setting(Setting.Meter)) / (SMALL_SHARE * extent), 1);
  let strain = scale * getFloat(member, Note.Strain);
  // A body that rests on an immovable one will soon bear its share of the island's weight, even if its impulses do not
  // show that yet.
  const gain = abs(getFloat(member, SolverBody.Gain)) + abs(getFloat(member, SolverBody.Gain + 1));
  if (getInt(member, Note.Supports) & 0xffff) {
    const sag =
      2 * inverse * gain * island.mass * island.perPath * getFloat(SolverWord.Springs * 4, Spring.Compliance);
    strain = greater(scale * sag * setting(SolverSetting.PerTolerance), strain);
  }
  let load = strain * mass;

  // A mass M that meets a spring for a mass m at a speed v sinks by v √(M / m) / ω.
  const behind = greater(1 / getFloat(member, Note.Neighbour), island.mass * island.perPath);
  const excess = behind * inverse - HEAVY_RATIO;
  if (excess > 0 && getInt(member, Note.Degree) > 1) {
    const run =
      (scale * getFloat(member, Note.Speed)) / (SUB_STEP_RATE * setting(SolverSetting.LoadTolerance));
    const blow = run * sqrt(excess) * BRIEF_SHARE;
    if (blow > 1) load = greater(run * behind, load);
    strain = greater(blow, strain);
  }
  // Only the direct solver finds a joint's true force. So if the island's weight or momentum could break a joint, all
  // its bodies are put past the tolerance.
  if (
    island.strength < Infinity &&
    (island.strength > 0 || island.perPath < 1) &&
    island.mass *
      (island.speed +
        (island.supports > 0 ? (gain * setting(Setting.TimeStep)) / setting(Setting.SubStep) : 0)) *
      2 >
      island.strength
  )
    strain = greater(strain, 1.01 * island.tolerance);

  strain *= stickinessOf(slot);
  setFloat(member, Note.Strain, strain);
  island.strains += strain;
  if (strain > island.tolerance) island.load = greater(load, island.load);
  if (strain > 1 && isInChain(island, slot)) island.chainLoad = greater(load, island.chainLoad);
}

/**
 * Hysteresis: the strain of a body that was corrected in the last step counts 2.5 times. When it returns to the lanes
 * its load is sudden, so it overshoots its steady sag by a factor of two.
 */
function stickinessOf(slot: i32): f64 {
  return bodyFlags(slot) & BodyFlag.Corrected ? 2.5 : 1;
}

/**
 * Whether a body is part of a closed linkage. Levers multiply the errors of such joints, so the linkage is corrected as
 * a whole, and does not get the wider tolerance of a pile that rests on it.
 */
function isInChain(island: Island, slot: i32): bool {
  return island.closures > 0 && island.closures <= CHAIN_LOOPS && (bodyFlags(slot) & BodyFlag.Jointed) != 0;
}

/** Derives an island's `spread` and `bar`, once all its bodies have their strains. */
function spreadLoad(island: Island): void {
  const dominance = island.heaviest / island.mass;
  island.spread = island.load * greater(dominance * dominance * dominance, island.perPath * island.perPath);
  // The cost of factoring grows faster than the size of a mesh, so in a large one only bodies with far more than the
  // mean strain are chosen.
  const size = island.loops / MESH_LOOPS;
  island.bar = (size * size * size * size) / <f64>island.size + 1e-300;
}

/** Decides whether a body's constraints go to a group, and marks the bodies of a large island as a heap. */
function choose(member: usize, slot: i32): bool {
  const inverse = getFloat(member, SolverBody.Inverse);
  if (inverse == 0) return false;
  const island = islandOf(member);
  if (island.bar == 0) spreadLoad(island);
  // The greatest load spreads through the island, and strains each body that is light enough.
  const inChain = isInChain(island, slot);
  const spread = HEAVY_RATIO * greater(island.spread, inChain ? island.chainLoad : 0);
  const own = getFloat(member, Note.Strain);
  const strain = greater(spread * inverse * stickinessOf(slot), own);
  const least = island.bar * greater(spread * island.inverseMasses, island.strains);
  const isHeavy = strain > greater(inChain ? 1 : island.tolerance, least);
  if (!isHeavy && own > 1 && !island.isStrained) {
    island.isStrained = true;
    setHeader(SolverWord.StrainedIslands, header(SolverWord.StrainedIslands) + 1);
  }

  const flags = bodyFlags(slot);
  const marks =
    (isHeavy ? BodyFlag.Corrected : 0) | (island.size > HEAP_BODIES ? BodyFlag.InHeap | BodyFlag.Leaning : 0);
  setInt(bodyMetaAt(slot), BodyMeta.Flags, (flags & ~BodyFlag.Corrected) | marks);
  // The lanes cannot solve locked axes, gears, pulleys, mouse joints or motor joints, so those bodies are always
  // chosen.
  const isChosen =
    isHeavy || (flags & BodyFlag.Locks) != 0 || (getInt(member, Note.IsChosen) & Choice.Chosen) != 0;
  setInt(member, Note.IsChosen, i32(isChosen));
  island.chosen += i32(isChosen);
  return isChosen;
}

function rootOf(body: usize): usize {
  let parent: usize = getInt(body, Note.Parent);
  while (parent != body) {
    const next = getInt(parent, Note.Parent);
    setInt(body, Note.Parent, next);
    body = next;
    parent = getInt(body, Note.Parent);
  }
  return body;
}
