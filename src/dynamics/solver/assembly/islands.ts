// Chooses the bodies that need the direct solver. A soft constraint's stiffness is in proportion to its effective mass,
// and one Gauss-Seidel pass carries a load only one link further, so a light body sags under a heavy one.
//
// Before the sub-steps, this sums up each island, and estimates each body's strain: the error that the SIMD
// lanes would leave it with, as a multiple of `loadTolerance`. notes.ts has recorded each constraint in its solver
// bodies. The choice for an island depends on that island alone.

import { rootOf } from '../../islands/union-find';
import {
  bodyAt,
  bodyFlags,
  bodyMetaAt,
  clamp,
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
import { bodyMetas } from '../../kernel/assembly/portable';
import { Setting } from '../../kernel/header';
import { Choice, Note, SolverBody } from '../../kernel/layout';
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
import { memberAt, solverBodyFor } from './bodies';
import { addressOf, create, Group, wordsOf } from './groups/records';
import { correctsLoads } from './notes';

const MOVER = BodyFlag.Dynamic | BodyFlag.Jointed;

/** The totals of an island, which last for one step. */
@unmanaged
export class Island {
  size: i32;
  /** How many of its bodies need a group. */
  chosen: i32;
  /** How many joints link two of its bodies. */
  joints: i32;
  /**
   * The number of its joints, including those to immovable bodies, minus its jointed bodies: how many kinematic loops
   * they close.
   */
  closures: i32;
  /** The sums of these `Note`s. */
  supports: f32;
  links: f32;
  bearing: f32;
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

/** The memory that `chooseBodies` needs. */
export function wordsForIslands(): i32 {
  return (lengthOf(SolverList.Bodies) - header(SolverWord.Merges)) * wordsOf<Island>();
}

/**
 * Sums up the islands, and marks the solver bodies whose constraints need a group. Returns a bound on how many links and
 * groups those make.
 */
export function chooseBodies(): i32 {
  const count = lengthOf(SolverList.Bodies);
  for (let i = 0; i < count; i++)
    if (getInt(bodyMetaAt(itemOf(SolverList.Bodies, i)), BodyMeta.Parent) < 0) startIsland(memberAt(i));
  for (let i = 0; i < count; i++) joinIsland(memberAt(i), itemOf(SolverList.Bodies, i));
  for (let i = 0; i < count && correctsLoads(); i++) findStrain(memberAt(i), itemOf(SolverList.Bodies, i));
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
      setInt(member, SolverBody.Choices, Choice.Chosen);
    }
    if (getInt(member, SolverBody.Choices)) records += 1 + <i32>getFloat(member, Note.Degree);
  }
  return records;
}

export function islandOf(member: usize): Island {
  return changetype<Island>(getInt(member, SolverBody.Island));
}

/** Gives the root of an island its totals. */
function startIsland(member: usize): void {
  const island = create<Island>();
  island.strength = Infinity;
  setInt(member, SolverBody.Island, <i32>addressOf(island));
}

/** Adds a body to its island's totals. */
function joinIsland(member: usize, slot: i32): void {
  const island = islandOf(solverBodyFor(rootOf(bodyMetas(), slot)));
  setInt(member, SolverBody.Island, <i32>addressOf(island));
  island.size++;
  if (getInt(member, SolverBody.Choices) & Choice.TouchesKinematic) island.isDriven = true;
  const joints = getInt(member, SolverBody.Joints);
  island.joints += joints;
  island.closures += joints + getInt(member, SolverBody.Anchors) - i32((bodyFlags(slot) & MOVER) == MOVER);
  island.supports += <f32>getFloat(member, Note.Supports);
  island.links += <f32>getFloat(member, Note.Links);
  island.bearing += <f32>getFloat(member, Note.Bearing);
  island.mass += get(bodyAt(slot), BodyField.Mass);
  island.heaviest = greater(get(bodyAt(slot), BodyField.Mass), island.heaviest);
  island.inverseMasses += getFloat(member, SolverBody.InverseMass);
  island.speed = greater(getFloat(member, Note.Speed), island.speed);
  island.strength = lesser(getFloat(member, Note.Strength), island.strength);
}

/** Derives an island's loops, load paths and tolerance from its counts of bodies and constraints. */
function measureIsland(island: Island): void {
  const tree = <f64>(island.size - 1);
  const all = greater(island.links - tree, 0);
  const ofJoints = greater(<f64>island.joints - tree, 0);
  island.loops = all - ofJoints + ofJoints / JOINT_LOOPS;
  island.perPath = 1 / greater(clamp(island.bearing - tree, 0, island.loops) + island.supports, 1);
  island.tolerance = 1 + lesser(all, island.links - <f64>island.joints) / HEAP_BODIES;
}

/** Estimates a body's strain: the larger of its sag under load and its compression under a blow, in tolerances. */
function findStrain(member: usize, slot: i32): void {
  const inverse = getFloat(member, SolverBody.InverseMass);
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
  if (getFloat(member, Note.Supports) > 0) {
    const sag =
      2 * inverse * gain * island.mass * island.perPath * getFloat(SolverWord.Springs * 4, Spring.Compliance);
    strain = greater(scale * sag * setting(SolverSetting.PerTolerance), strain);
  }
  let load = strain * mass;

  // A mass M that meets a spring for a mass m at a speed v sinks by v √(M / m) / ω.
  const behind = greater(getFloat(member, Note.Neighbour), island.mass * island.perPath);
  const excess = behind * inverse - HEAVY_RATIO;
  if (excess > 0 && getFloat(member, Note.Degree) > 1) {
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
  const inverse = getFloat(member, SolverBody.InverseMass);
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
    isHeavy || (flags & BodyFlag.Locks) != 0 || (getInt(member, SolverBody.Choices) & Choice.Chosen) != 0;
  setInt(member, SolverBody.Choices, i32(isChosen));
  island.chosen += i32(isChosen);
  return isChosen;
}
