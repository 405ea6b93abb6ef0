// Graph colouring. No two constraints of one colour share a dynamic body, and a block holds four of one colour, so its
// lanes can be solved at once. The blocks of a colour lie side by side in runs, because a pass over a large pile mostly
// waits for memory.

import { clearFields } from '../../kernel/assembly/lane-math';
import { fieldAt, getInt, header, setHeader, setInt, setLaneInt } from '../../kernel/assembly/memory';
import { Header, Start } from '../../kernel/header';
import { Block, BlockHead, Coloring, Lanes, SolverBody } from '../../kernel/layout';
import { blockOf, emptyLanes } from './blocks';
import { fillContacts } from './fill-contacts';
import { noteJoints } from './note-joints';

/** The blocks of one colour and kind. */
const enum Chain {
  /** The address of the first. */
  First,
  /** The address just past the last lane that was taken, or zero. */
  Next,
  Size,
}

/**
 * Takes a lane for a constraint between the solver bodies at `a` and `b`, and returns its address. `colors` is the word
 * of a solver body that holds its colours for contacts, or for joints. `fields` is the size of a block of this kind, and
 * `owner` the address of the contact or joint. There must be room for one more run.
 */
export function addLane(colors: i32, a: usize, b: usize, kind: i32, fields: i32, owner: usize): usize {
  // These are all ones for a body that can move, and otherwise zero.
  const movesA = -getInt(a, SolverBody.InverseMass) >> 31;
  const movesB = -getInt(b, SolverBody.InverseMass) >> 31;
  const free = ~(getInt(a, colors) | getInt(b, colors));
  // Constraints on immovable bodies take the highest colours. They are then solved last, and end each pass with the
  // least error.
  const color = movesA & movesB ? ctz(free) : 31 - clz(free);
  const bit = free & (1 << color);
  setInt(a, colors, getInt(a, colors) | (bit & movesA));
  setInt(b, colors, getInt(b, colors) | (bit & movesB));

  const chain = chainAt(colors, Coloring.Kinds * min<u32>(color, Coloring.Colors) + kind);
  let lane: usize = getInt(chain, Chain.Next);
  if (blockOf(lane) == lane) {
    lane = openBlock(chain, kind, fields);
    // A joint writes only the fields that it uses.
    if (colors == SolverBody.JointColors) clearFields(fieldAt(lane, Block.Size), fields - Block.Size);
    // A constraint that finds no colour free takes the last lane, and so has the block to itself.
    if (free == 0) lane += (Lanes.Count - 1) * 4;
  }
  setInt(chain, Chain.Next, <i32>lane + 4);
  setLaneInt(lane, Block.Owner, <i32>owner);
  setLaneInt(lane, Block.BodyA, <i32>a);
  setLaneInt(lane, Block.BodyB, <i32>b);
  return lane;
}

/**
 * Adds a block with empty lanes to a chain: the next of the last one's run, or the first of a new run. Until a block is
 * followed by another, its `Next` counts what is left of its run.
 */
function openBlock(chain: usize, kind: i32, fields: i32): usize {
  const isFirst = getInt(chain, Chain.Next) == 0;
  const last = lastBlockOf(chain);
  let block = fieldAt(last, fields);
  if (isFirst || getInt(last, BlockHead.Next) == 0) {
    block = header(Header.Top);
    let next = block;
    for (let left = header(Header.Run) - 1; left >= 0; left--, next = fieldAt(next, fields)) {
      setInt(next, BlockHead.Next, left);
      setInt(next, BlockHead.Used, 0);
      setInt(next, BlockHead.Bytes, <i32>fieldAt(0, fields));
    }
    setHeader(Header.Top, <i32>next);
  }
  if (isFirst) setInt(chain, Chain.First, <i32>block);
  else setInt(last, BlockHead.Next, <i32>block);
  setInt(block, BlockHead.Parts, kind << BlockHead.KindShift);
  setInt(block, BlockHead.Used, Lanes.Count * 4);
  emptyLanes(block);
  return block;
}

function lastBlockOf(chain: usize): usize {
  return blockOf(getInt(chain, Chain.Next) - 4);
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
    if (getInt(chain, Chain.Next) == 0) continue;
    const last = lastBlockOf(chain);
    setInt(last, BlockHead.Used, getInt(chain, Chain.Next) - <i32>last);
    if (blockOf(getInt(chain, Chain.Next)) == last) {
      if (colors == SolverBody.ContactColors) fillContacts(last);
      else noteJoints(last);
    }
    setInt(last, BlockHead.Next, next);
    next = getInt(chain, Chain.First);
    setInt(chain, Chain.Next, 0);
  }
  return next;
}

function chainAt(colors: i32, index: i32): usize {
  return (
    (Start.Chains + ((colors - SolverBody.ContactColors) * (Coloring.Chains / 2) + index) * Chain.Size) * 4
  );
}
