// Finds the order in which a group's bodies are eliminated, and the blocks that this fills in. The body with the fewest
// neighbours goes first (minimum degree), so chains, trees and trusses factor in linear time.

import { Group, Node, ROW_BYTES, Row, addressOf, create, rowAt, skip, take } from './records';

/** A factor may take this many bytes for each link, which bounds its work too. That of a net of 40 by 20 takes two thirds. */
export const FACTOR_BYTES: usize = 1200;

/**
 * An off-diagonal 3 × 3 block of the matrix. Its lines (matrix rows) belong to `low`, the node with the lower address,
 * and its columns to `high`.
 */
@unmanaged
export class Edge {
  xx: f64;
  xy: f64;
  xa: f64;
  yx: f64;
  yy: f64;
  ya: f64;
  ax: f64;
  ay: f64;
  aa: f64;
  low: Node;
  high: Node;
  /** The next edge of each node, and of its bucket in the hash table. */
  nextOfLow: usize;
  nextOfHigh: usize;
  nextInBucket: Edge;
}

/** An entry of a node's column. After the entries come the addresses of the blocks between each two of them. */
@unmanaged
export class Entry {
  node: Node;
  edge: Edge;
}

export const EDGE_BYTES: usize = (offsetof<Edge>() + 7) & ~7;
export const ENTRY_BYTES: usize = offsetof<Entry>();

/** The hash table of edges, and the lists of nodes by degree. They are valid during `orderGroup`. */
let buckets: usize = 0;
let bucketMask = 0;
let byDegree: usize = 0;

/** Orders a group's free nodes. Returns false if the factor would be too much work. */
export function orderGroup(group: Group): bool {
  const count = group.freeCount;
  const links = group.linkCount + 8;
  bucketMask = (2 << (32 - clz(links))) - 1;
  buckets = take(4 * (bucketMask + 1));
  byDegree = take(4 * count);
  group.order = take(4 * count);
  const spare = create<Edge>();
  group.edges = skip(0);
  // Edges are taken from the start of the room, and columns from its end.
  let columns = group.edges + links * FACTOR_BYTES;
  const end = columns;

  for (let at = group.rows; at < group.rowsEnd; at += ROW_BYTES) {
    const row = rowAt(at);
    row.block = addressOf(edgeOrSpare(row.a, row.b, spare));
    const tail = row.tail;
    if (tail) linkTail(row, tail, spare);
  }
  for (let node = group.firstNode; addressOf(node); node = node.following) if (node.isFree) file(node);

  for (let i = 0, degree = 0; i < count; i++) {
    while (load<u32>(byDegree + 4 * degree) == 0) degree++;
    // The first in the list is a neighbour of the node that was just eliminated. The second is preferred, since the
    // processor can start on it without waiting for that node's results.
    const first = load<Node>(byDegree + 4 * degree);
    const node = addressOf(first.next) ? first.next : first;
    const pairs = (degree * (degree - 1)) >> 1;
    columns -= degree * ENTRY_BYTES + pairs * 4;
    if (skip(0) + pairs * EDGE_BYTES > columns) return false;
    store<Node>(group.order + 4 * i, node);
    eliminate(node, columns);
    degree = max(degree - 1, 0);
  }
  group.edgesEnd = skip(0);
  skip(end - group.edgesEnd);
  return true;
}

/** A gear's four bodies are all neighbours. */
function linkTail(row: Row, tail: Row, spare: Edge): void {
  tail.block = addressOf(edgeOrSpare(tail.a, tail.b, spare));
  for (let i = 0; i < 4; i++) {
    const edge = edgeOrSpare(i & 2 ? row.b : row.a, i & 1 ? tail.b : tail.a, spare);
    store<Edge>(crossBlocksOf(tail) + 4 * i, edge);
  }
}

/** The address of the four blocks between a gear's halves. A tail has no impulse or bounds, and keeps them there. */
export function crossBlocksOf(tail: Row): usize {
  return addressOf(tail) + offsetof<Row>('impulse');
}

/**
 * Eliminates a node symbolically: writes its column of the factor at `column`, and adds the fill-in between its
 * neighbours.
 */
function eliminate(node: Node, column: usize): void {
  unfile(node);
  node.isEliminated = true;
  node.column = column;
  let end = column;
  for (let at = node.firstEdge; at != 0;) {
    const edge = changetype<Edge>(at);
    const other = edge.low == node ? edge.high : edge.low;
    at = edge.low == node ? edge.nextOfLow : edge.nextOfHigh;
    if (other.isEliminated) continue;
    unfile(other);
    other.degree--;
    // The entries are kept in the order of their addresses, so that each block between two has the first's lines.
    let place = end;
    for (
      ;
      place > column && addressOf(entryAt(place - ENTRY_BYTES).node) > addressOf(other);
      place -= ENTRY_BYTES
    ) {
      entryAt(place).node = entryAt(place - ENTRY_BYTES).node;
      entryAt(place).edge = entryAt(place - ENTRY_BYTES).edge;
    }
    entryAt(place).node = other;
    entryAt(place).edge = edge;
    end += ENTRY_BYTES;
  }

  let target = end;
  for (let one = end - ENTRY_BYTES; one >= column; one -= ENTRY_BYTES) {
    for (let two = one + ENTRY_BYTES; two < end; two += ENTRY_BYTES, target += 4)
      store<Edge>(target, edgeBetween(entryAt(one).node, entryAt(two).node));
  }
  for (let at = column; at < end; at += ENTRY_BYTES) file(entryAt(at).node);
}

export function entryAt(address: usize): Entry {
  return changetype<Entry>(address);
}

/** A row to a body that cannot move has no block of its own, and writes to a spare one. */
function edgeOrSpare(a: Node, b: Node, spare: Edge): Edge {
  if (!a.isFree || !b.isFree || a == b) return spare;
  return addressOf(a) < addressOf(b) ? edgeBetween(a, b) : edgeBetween(b, a);
}

/** Finds an edge, or makes it. */
function edgeBetween(low: Node, high: Node): Edge {
  const hash = (<u32>addressOf(low) * 0x9e3779b1 + <u32>addressOf(high)) * 0x85ebca6b;
  const bucket = buckets + 4 * ((hash >>> 8) & bucketMask);
  for (let edge = load<Edge>(bucket); addressOf(edge); edge = edge.nextInBucket)
    if (i32(edge.low == low) & i32(edge.high == high)) return edge;
  const edge = changetype<Edge>(skip(EDGE_BYTES));
  edge.low = low;
  edge.high = high;
  edge.nextOfLow = low.firstEdge;
  edge.nextOfHigh = high.firstEdge;
  edge.nextInBucket = load<Edge>(bucket);
  low.firstEdge = high.firstEdge = addressOf(edge);
  low.degree++;
  high.degree++;
  store<Edge>(bucket, edge);
  return edge;
}

/** Puts a node at the head of the list of its degree. */
function file(node: Node): void {
  const head = load<Node>(byDegree + 4 * node.degree);
  node.previous = changetype<Node>(0);
  node.next = head;
  if (addressOf(head)) head.previous = node;
  store<Node>(byDegree + 4 * node.degree, node);
}

function unfile(node: Node): void {
  if (addressOf(node.next)) node.next.previous = node.previous;
  if (addressOf(node.previous)) node.previous.next = node.next;
  else store<Node>(byDegree + 4 * node.degree, node.next);
}
