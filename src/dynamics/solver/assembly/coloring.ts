// Graph colouring. No two constraints of one colour share a dynamic body, and a block holds four of one colour, so its
// lanes can be solved at once. The blocks of a colour lie side by side in runs, because a pass over a large pile mostly
// waits for memory.

import { fieldAt, getInt, header, setHeader, setInt, setLaneInt } from '../../kernel/assembly/memory';
import { Header, Start } from '../../kernel/header';
import { Block, BlockHead, Coloring, Lanes, SolverBody } from '../../kernel/layout';
import { emptyBlock, setBodies } from './blocks';
import { fillContacts } from './fill-contacts';
import { noteJoints } from './note-joints';

/** The addresses of the first and last block of one colour and kind, or zero. */
const enum Chain {
  First,
  Last,
  Size,
}

/**
 * Takes a lane for a constraint between the solver bodies at `a` and `b`, and returns its address. Its fields after
 * those of `Block` are zero. `colors` is the word of a solver body that holds its colours for contacts, or for joints.
 * There must be room for one more run.
 */
export function addLane(
  colors: i32,
  a: usize,
  b: usize,
  kind: i32,
  fields: i32,
  parts: i32,
  owner: usize,
): usize {
  const movesA = getInt(a, SolverBody.Inverse) != 0;
  const movesB = getInt(b, SolverBody.Inverse) != 0;
  const free = ~(getInt(a, colors) | getInt(b, colors));
  // Constraints on immovable bodies take the highest colours. They are then solved last, and end each pass with the
  // least error.
  const color = free == 0 ? Coloring.Colors : 31 - clz(movesA && movesB ? free & -free : free);
  if (movesA) setInt(a, colors, getInt(a, colors) | (1 << color));
  if (movesB) setInt(b, colors, getInt(b, colors) | (1 << color));

  const chain = chainAt(colors, Coloring.Kinds * color + kind);
  let block: usize = getInt(chain, Chain.Last);
  if (block == 0 || getInt(block, BlockHead.Filled) == Lanes.Count) block = openBlock(chain, fields);
  // With no colour it takes the last lane, so that the block is full.
  const index = free == 0 ? Lanes.Count - 1 : getInt(block, BlockHead.Filled);
  setInt(block, BlockHead.Filled, index + 1);
  setInt(block, BlockHead.Parts, getInt(block, BlockHead.Parts) | parts | (kind << BlockHead.KindShift));
  const lane = block + index * 4;
  setLaneInt(lane, Block.Owner, <i32>owner);
  setBodies(lane, a, b);
  return lane;
}

/**
 * Adds an empty block to a chain: the next of the last one's run, or the first of a new run. Until a block is followed
 * by another, its `Next` counts what is left of its run.
 */
function openBlock(chain: usize, fields: i32): usize {
  const last: usize = getInt(chain, Chain.Last);
  let block = fieldAt(last, fields);
  if (last == 0 || getInt(last, BlockHead.Next) == 0) {
    block = header(Header.Top);
    let next = block;
    for (let left = header(Header.Run) - 1; left >= 0; left--, next = fieldAt(next, fields)) {
      setInt(next, BlockHead.Next, left);
      setInt(next, BlockHead.Parts, 0);
      setInt(next, BlockHead.Filled, 0);
      setInt(next, BlockHead.Bytes, <i32>fieldAt(0, fields));
    }
    setHeader(Header.Top, <i32>next);
  }
  if (last == 0) setInt(chain, Chain.First, <i32>block);
  else setInt(last, BlockHead.Next, <i32>block);
  setInt(chain, Chain.Last, <i32>block);
  emptyBlock(block, fields);
  return block;
}

/** Whether the memory has room for one more run of blocks with this many fields. */
export function hasRoom(fields: i32): bool {
  return fieldAt(header(Header.Top), header(Header.Run) * fields) <= <usize>header(Header.Limit);
}

/**
 * Finishes the blocks of contacts, or of joints, that have lanes to spare. Then links all in order of colour, and
 * returns the address of the first, or zero.
 */
export function linkBlocks(colors: i32): usize {
  let next = 0;
  for (let index = Coloring.Chains / 2 - 1; index >= 0; index--) {
    const chain = chainAt(colors, index);
    const last: usize = getInt(chain, Chain.Last);
    if (last == 0) continue;
    if (getInt(last, BlockHead.Filled) < Lanes.Count) {
      if (colors == SolverBody.ContactColors) fillContacts(last);
      else noteJoints(last);
    }
    setInt(last, BlockHead.Next, next);
    next = getInt(chain, Chain.First);
    setInt(chain, Chain.Last, 0);
  }
  return next;
}

function chainAt(colors: i32, index: i32): usize {
  return (
    (Start.Chains + ((colors - SolverBody.ContactColors) * (Coloring.Chains / 2) + index) * Chain.Size) * 4
  );
}
