// Graph colouring. No two constraints of one colour share a dynamic body, and a block holds four of one colour, so its
// lanes can be solved at once. The blocks of a colour lie side by side in runs, because a pass over a large pile mostly
// waits for memory.

import { getInt, header, setHeader, setInt } from '../../kernel/assembly/memory';
import { Header } from '../../kernel/header';
import { JointKind } from '../../kernel/joint-layout';
import { Block, FixedBody, Lanes, SolverBody } from '../../kernel/layout';
import { SolverWord } from '../../kernel/subjects/solver';

/** One for each bit of a body's mask. A constraint that finds none free gets a block to itself. */
const COLORS = 32;

/** Blocks of different kinds are kept apart, so that the simple ones skip work. Contacts have this many, and then come joints. */
const CONTACT_KINDS = 4;

/** The addresses of the first and last block of one colour and kind, or zero. */
const enum Chain {
  First,
  Last,
  Size,
}

/**
 * Takes a lane for a constraint between the solver bodies at `a` and `b`, and returns its address. The caller
 * fills the fields after those of Block. `colors` is the word of a solver body that holds its colours for
 * this kind of constraint, and `words` the size of the block. There must be room for one more run.
 */
export function addLane(
  colors: i32,
  a: usize,
  b: usize,
  kind: i32,
  words: i32,
  parts: i32,
  owner: i32,
): usize {
  const movesA = getInt(a, SolverBody.Inverse) != 0;
  const movesB = getInt(b, SolverBody.Inverse) != 0;
  const free = ~(getInt(a, colors) | getInt(b, colors));
  // Constraints on immovable bodies take the highest colours. They are then solved last, and end each pass with the
  // least error.
  const color = free == 0 ? COLORS : 31 - clz(movesA && movesB ? free & -free : free);
  if (movesA) setInt(a, colors, getInt(a, colors) | (1 << color));
  if (movesB) setInt(b, colors, getInt(b, colors) | (1 << color));

  const chain = chainAt(colors, kindsOf(colors) * color + kind);
  let block: usize = getInt(chain, Chain.Last);
  if (block == 0 || getInt(block, Block.Filled) == Lanes.Count || color == COLORS) {
    const opened = openBlock(block, words);
    if (block == 0) setInt(chain, Chain.First, opened);
    else closeBlock(block, opened);
    setInt(chain, Chain.Last, opened);
    block = opened;
    setInt(block, Block.Parts, 0);
  }
  const filled = getInt(block, Block.Filled);
  const lane = block + filled * 4;
  setInt(block, Block.Filled, filled + 1);
  setInt(block, Block.Parts, getInt(block, Block.Parts) | parts);
  setInt(lane, Block.Owner, owner);
  setInt(lane, Block.BodyA, <i32>a);
  setInt(lane, Block.BodyB, <i32>b);
  setInt(lane, Block.WriteA, movesA ? <i32>a : FixedBody.Sink * 4);
  setInt(lane, Block.WriteB, movesB ? <i32>b : FixedBody.Sink * 4);
  return lane;
}

/**
 * The address of the block after `last` in its run, or of the first of a new run. Until a block is closed, `Next`
 * counts what is left of its run.
 */
function openBlock(last: usize, words: i32): i32 {
  if (last != 0 && getInt(last, Block.Next) > 0) return <i32>last + words * 4;
  const first = header(Header.Top);
  let block = first;
  for (let left = header(Header.Run) - 1; left >= 0; left--, block += words * 4) {
    setInt(block, Block.Next, left);
    setInt(block, Block.Filled, 0);
    setInt(block, Block.Words, words);
  }
  setHeader(Header.Top, block);
  return first;
}

/** Whether the memory has room for one more run of blocks of this size. */
export function hasRoom(words: i32): bool {
  return header(Header.Top) + header(Header.Run) * words * 4 <= header(Header.Limit);
}

/** Links the blocks of one kind in order of colour, and returns the address of the first, or zero. */
export function linkBlocks(colors: i32): usize {
  let next = 0;
  for (let index = kindsOf(colors) * (COLORS + 1) - 1; index >= 0; index--) {
    const chain = chainAt(colors, index);
    if (getInt(chain, Chain.Last) == 0) continue;
    closeBlock(getInt(chain, Chain.Last), next);
    next = getInt(chain, Chain.First);
    setInt(chain, Chain.Last, 0);
  }
  return next;
}

function kindsOf(colors: i32): i32 {
  return colors == SolverBody.ContactColors ? CONTACT_KINDS : JointKind.Count;
}

function chainAt(colors: i32, index: i32): usize {
  return (
    (SolverWord.Chains +
      ((colors - SolverBody.ContactColors) * CONTACT_KINDS * (COLORS + 1) + index) * Chain.Size) *
    4
  );
}

/** Points a block to the next, and makes its unused lanes do nothing. */
function closeBlock(block: usize, next: i32): void {
  setInt(block, Block.Next, next);
  for (let index = getInt(block, Block.Filled); index < Lanes.Count; index++)
    emptyLane(block, block + index * 4);
}

/** Makes a lane do nothing. It keeps its owner. */
export function emptyLane(block: usize, lane: usize): void {
  for (let field: i32 = Block.BodyA; field < getInt(block, Block.Words); field += Lanes.Count)
    setInt(lane, field, 0);
  setInt(lane, Block.WriteA, FixedBody.Sink * 4);
  setInt(lane, Block.WriteB, FixedBody.Sink * 4);
}

/** Whether a lane's constraint has gone to a group. */
export function isTaken(lane: usize): bool {
  return (getInt(lane, Block.BodyA) | getInt(lane, Block.BodyB)) == 0;
}
