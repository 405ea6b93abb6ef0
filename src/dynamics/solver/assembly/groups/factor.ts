// Solves (M + Jᵀ W J) Δv = Jᵀ f for the changes of a group's velocities. M has the masses, J the rows' Jacobians, W their
// weights and f their forces. The matrix has a 3 × 3 block for each body, and one for each two that a row couples. It is
// factored as L D Lᵀ, in the order that ordering.ts has found.

import { EDGE_BYTES, ENTRY_BYTES, Edge, crossBlocksOf, entryAt } from './ordering';
import { Group, Node, Row, addressOf } from './records';

/** Leaves only the masses in the matrix, and nothing on the right-hand side. */
export function clearSystem(group: Group): void {
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    node.xx = node.inverseX > 0 ? node.mass : Infinity;
    node.yy = node.inverseY > 0 ? node.mass : Infinity;
    node.aa = node.inverseInertia > 0 ? node.inertia : Infinity;
    node.xy = node.xa = node.ya = 0;
    node.changeX = node.changeY = node.changeSpin = 0;
  }
  for (let at = group.edges; at < group.edgesEnd; at += EDGE_BYTES) {
    const edge = changetype<Edge>(at);
    edge.xx = edge.xy = edge.xa = edge.yx = edge.yy = edge.ya = edge.ax = edge.ay = edge.aa = 0;
  }
}

/** Adds a row to both sides. */
export function addRow(row: Row): void {
  const weight = row.weight;
  const force = row.change;
  for (let ends: Row | null = row; ends; ends = ends.tail) {
    addEnd(ends.a, ends.ax, ends.ay, ends.aa, weight, force);
    addEnd(ends.b, ends.bx, ends.by, ends.ba, weight, force);
    const isInOrder = addressOf(ends.a) < addressOf(ends.b);
    addBlock(changetype<Edge>(ends.block), jacobianOf(ends, !isInOrder), jacobianOf(ends, isInOrder), weight);
  }
  const tail = row.tail;
  if (tail) addCrossTerms(row, tail, weight);
}

/** The address of one end's three entries of a Jacobian. */
function jacobianOf(row: Row, isB: bool): usize {
  return addressOf(row) + select<usize>(offsetof<Row>('bx'), offsetof<Row>('ax'), isB);
}

function addEnd(node: Node, x: f64, y: f64, angle: f64, weight: f64, force: f64): void {
  addLine(addressOf(node) + offsetof<Node>('changeX'), force, x, y, angle);
  addLine(addressOf(node) + offsetof<Node>('xx'), weight * x, x, y, angle);
  addPair(addressOf(node) + offsetof<Node>('yy'), weight * y, y, angle);
  node.aa += weight * angle * angle;
}

function addBlock(edge: Edge, lines: usize, columns: usize, weight: f64): void {
  const x = load<f64>(columns);
  const y = load<f64>(columns, 8);
  const angle = load<f64>(columns, 16);
  addLine(addressOf(edge), weight * load<f64>(lines), x, y, angle);
  addLine(addressOf(edge) + 24, weight * load<f64>(lines, 8), x, y, angle);
  addLine(addressOf(edge) + 48, weight * load<f64>(lines, 16), x, y, angle);
}

function addLine(line: usize, scale: f64, x: f64, y: f64, angle: f64): void {
  addPair(line, scale, x, y);
  store<f64>(line, load<f64>(line, 16) + scale * angle, 16);
}

function addPair(at: usize, scale: f64, x: f64, y: f64): void {
  if (ASC_FEATURE_SIMD)
    v128.store(
      at,
      f64x2.add(v128.load(at), f64x2.mul(f64x2.splat(scale), f64x2.replace_lane(f64x2.splat(x), 1, y))),
    );
  else {
    store<f64>(at, load<f64>(at) + scale * x);
    store<f64>(at, load<f64>(at, 8) + scale * y, 8);
  }
}

/** The blocks between the two halves of a gear. A body that is in both has them on its diagonal. */
function addCrossTerms(row: Row, tail: Row, weight: f64): void {
  for (let i = 0; i < 4; i++) {
    const own = i & 2 ? row.b : row.a;
    const other = i & 1 ? tail.b : tail.a;
    const p = jacobianOf(row, (i & 2) != 0);
    const q = jacobianOf(tail, (i & 1) != 0);
    const isInOrder = addressOf(own) < addressOf(other);
    addBlock(load<Edge>(crossBlocksOf(tail) + 4 * i), isInOrder ? p : q, isInOrder ? q : p, weight);
    // p qᵀ + q pᵀ is half of (p + q)(p + q)ᵀ - (p - q)(p - q)ᵀ.
    for (let sign = 1.0; own == other && sign >= -1; sign -= 2) {
      const x = load<f64>(p) + sign * load<f64>(q);
      const y = load<f64>(p, 8) + sign * load<f64>(q, 8);
      addEnd(own, x, y, load<f64>(p, 16) + sign * load<f64>(q, 16), 0.5 * sign * weight, 0);
    }
  }
}

/** Factors the matrix, and leaves the solution in the nodes' changes. */
export function solveSystem(group: Group): void {
  for (let i = 0; i < group.freeCount; i++) eliminate(load<Node>(group.order + 4 * i));
  for (let i = group.freeCount - 1; i >= 0; i--) substitute(load<Node>(group.order + 4 * i));
  for (let node = group.firstNode; addressOf(node); node = node.following)
    if (!node.isFree) node.changeX = node.changeY = node.changeSpin = 0;
}

/**
 * Factors a node's own block, and takes the node out of its neighbours' equations. Each block of its column is replaced
 * by L⁻¹ times itself, with the lines belonging to this node.
 */
function eliminate(node: Node): void {
  const pivotX = 1 / node.xx;
  const xy = node.xy * pivotX;
  const xa = node.xa * pivotX;
  const pivotY = 1 / (node.yy - xy * node.xy);
  const reduced = node.ya - xy * node.xa;
  const ya = reduced * pivotY;
  const pivotA = 1 / (node.aa - xa * node.xa - ya * reduced);
  const rightX = node.changeX;
  const rightY = node.changeY - xy * rightX;
  const rightA = node.changeSpin - xa * rightX - ya * rightY;
  node.xx = pivotX;
  node.yy = pivotY;
  node.aa = pivotA;
  node.xy = xy;
  node.xa = xa;
  node.ya = ya;
  node.changeY = rightY;
  node.changeSpin = rightA;

  const end = node.column + node.degree * ENTRY_BYTES;
  let target = end;
  for (let one = end - ENTRY_BYTES; one >= node.column; one -= ENTRY_BYTES) {
    const other = entryAt(one).node;
    const edge = entryAt(one).edge;
    const block = addressOf(edge);
    const down = select<usize>(24, 8, edge.low == node);
    const across = 32 - down;
    const x0 = edge.xx;
    const x1 = load<f64>(block + across);
    const x2 = load<f64>(block + 2 * across);
    const y0 = load<f64>(block + down) - xy * x0;
    const y1 = edge.yy - xy * x1;
    const y2 = load<f64>(block + down + 2 * across) - xy * x2;
    const a0 = load<f64>(block + 2 * down) - xa * x0 - ya * y0;
    const a1 = load<f64>(block + 2 * down + across) - xa * x1 - ya * y1;
    const a2 = edge.aa - xa * x2 - ya * y2;
    edge.xy = x1;
    edge.xa = x2;
    edge.yx = y0;
    edge.yy = y1;
    edge.ya = y2;
    edge.ax = a0;
    edge.ay = a1;
    edge.aa = a2;

    // The columns of D⁻¹ L⁻¹ times the block.
    const px = x0 * pivotX;
    const py = y0 * pivotY;
    const pa = a0 * pivotA;
    const qx = x1 * pivotX;
    const qy = y1 * pivotY;
    const qa = a1 * pivotA;
    const rx = x2 * pivotX;
    const ry = y2 * pivotY;
    const ra = a2 * pivotA;
    other.changeX -= px * rightX + py * rightY + pa * rightA;
    other.changeY -= qx * rightX + qy * rightY + qa * rightA;
    other.changeSpin -= rx * rightX + ry * rightY + ra * rightA;
    other.xx -= px * x0 + py * y0 + pa * a0;
    other.xy -= px * x1 + py * y1 + pa * a1;
    other.xa -= px * x2 + py * y2 + pa * a2;
    other.yy -= qx * x1 + qy * y1 + qa * a1;
    other.ya -= qx * x2 + qy * y2 + qa * a2;
    other.aa -= rx * x2 + ry * y2 + ra * a2;
    for (let two = one + ENTRY_BYTES; two < end; two += ENTRY_BYTES, target += 4) {
      const source = addressOf(entryAt(two).edge);
      const line = load<usize>(target);
      subtractLine(line, source, px, py, pa);
      subtractLine(line + 24, source, qx, qy, qa);
      subtractLine(line + 48, source, rx, ry, ra);
    }
  }
}

/** Takes from a line of a block the product of (x, y, angle) and the block at `source`. */
function subtractLine(line: usize, source: usize, x: f64, y: f64, angle: f64): void {
  if (ASC_FEATURE_SIMD) {
    const sum = f64x2.add(
      f64x2.add(
        f64x2.mul(f64x2.splat(x), v128.load(source)),
        f64x2.mul(f64x2.splat(y), v128.load(source, 24)),
      ),
      f64x2.mul(f64x2.splat(angle), v128.load(source, 48)),
    );
    v128.store(line, f64x2.sub(v128.load(line), sum));
  } else {
    subtractEntry(line, source, x, y, angle);
    subtractEntry(line + 8, source + 8, x, y, angle);
  }
  subtractEntry(line + 16, source + 16, x, y, angle);
}

function subtractEntry(entry: usize, column: usize, x: f64, y: f64, angle: f64): void {
  store<f64>(
    entry,
    load<f64>(entry) - (x * load<f64>(column) + y * load<f64>(column, 24) + angle * load<f64>(column, 48)),
  );
}

/** Finds a node's change from those of the nodes that were eliminated after it. */
function substitute(node: Node): void {
  let x = node.changeX;
  let y = node.changeY;
  let angle = node.changeSpin;
  const end = node.column + node.degree * ENTRY_BYTES;
  for (let at = node.column; at < end; at += ENTRY_BYTES) {
    const other = entryAt(at).node;
    const edge = entryAt(at).edge;
    x -= edge.xx * other.changeX + edge.xy * other.changeY + edge.xa * other.changeSpin;
    y -= edge.yx * other.changeX + edge.yy * other.changeY + edge.ya * other.changeSpin;
    angle -= edge.ax * other.changeX + edge.ay * other.changeY + edge.aa * other.changeSpin;
  }
  angle *= node.aa;
  y = y * node.yy - node.ya * angle;
  x = x * node.xx - node.xy * y - node.xa * angle;
  node.changeX = node.inverseX > 0 ? x : 0;
  node.changeY = node.inverseY > 0 ? y : 0;
  node.changeSpin = node.inverseInertia > 0 ? angle : 0;
}
