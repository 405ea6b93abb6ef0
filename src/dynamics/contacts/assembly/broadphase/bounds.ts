// The fat boxes that the broad phase pairs up.

import { Box } from '../../../../broadphase/box';
import { shapeOf, Vertex } from '../../../kernel/assembly/convex';
import {
  bodyAt,
  boxAt,
  changesOf,
  colliderAt,
  get,
  greater,
  itemOf,
  lengthOf,
  lesser,
  set,
  setChanges,
  setting,
  table,
} from '../../../kernel/assembly/memory';
import { Setting } from '../../../kernel/header';
import { PairList, PairTable } from '../../../kernel/subjects/pairs';
import { BodyField } from '../../../state/body-store';
import { BoxChange, ColliderField, ColliderMeta } from '../../../state/collider-store';
import { LOOKAHEAD, SMALL_SHARE } from '../../../state/tuning';
import { colliderMeta } from './corridor';

/**
 * Makes a collider's box hold it along its body's path, from the body's `Time` to the end of the step, with half
 * the contact margin to spare. Returns whether the box changed.
 */
export function fitBox(slot: i32, bodySlot: i32, onlyGrow: bool): bool {
  const collider = colliderAt(slot);
  const body = bodyAt(bodySlot);
  const time = setting(Setting.TimeStep) - get(body, BodyField.Time);
  const reach = get(body, BodyField.Reach);

  // A straight run and a sag bound the parabola.
  const runX = get(body, BodyField.PathX) * time;
  const runY = get(body, BodyField.PathY) * time;
  const sagX = 0.5 * get(body, BodyField.AccelerationX) * time * time;
  const sagY = 0.5 * get(body, BodyField.AccelerationY) * time * time;
  const padding = get(collider, ColliderField.Radius) + setting(Setting.ContactMargin) * 0.5;
  const middleX = get(body, BodyField.X) + (runX + sagX) * 0.5;
  const middleY = get(body, BodyField.Y) + (runY + sagY) * 0.5;
  const sweepX = (abs(runX) + abs(sagX)) * 0.5 + padding;
  const sweepY = (abs(runY) + abs(sagY)) * 0.5 + padding;
  let minX = middleX - sweepX;
  let minY = middleY - sweepY;
  let maxX = middleX + sweepX;
  let maxY = middleY + sweepY;

  if (reach > 0) {
    const cos = get(body, BodyField.Cos);
    const sin = get(body, BodyField.Sin);
    const shape = shapeOf(slot);
    // With this much of a turn, the box is that of the whole circle already.
    const halfTurn = lesser(greater(0.5 * get(body, BodyField.PathSpin) * time, -1), 1);
    // How far the vertices go from the centre in each direction.
    let left = -reach;
    let down = -reach;
    let right = -reach;
    let up = -reach;
    for (let at = 0, end = shape.count * Vertex.Size; at < end; at += Vertex.Size) {
      const localX = shape.vertices[at + Vertex.X] - get(body, BodyField.CenterX);
      const localY = shape.vertices[at + Vertex.Y] - get(body, BodyField.CenterY);
      const x = cos * localX - sin * localY;
      const y = sin * localX + cos * localY;
      // The vertex is taken along the tangent of its arc, and these are half of the way.
      const swingX = -halfTurn * y;
      const swingY = halfTurn * x;
      left = greater(left, abs(swingX) - (x + swingX));
      down = greater(down, abs(swingY) - (y + swingY));
      right = greater(right, abs(swingX) + (x + swingX));
      up = greater(up, abs(swingY) + (y + swingY));
    }
    // An arc of angle θ and radius r stays within θ² r / 2 of its tangent.
    const bend = 2 * halfTurn * halfTurn * reach;
    minX -= lesser(left + bend, reach);
    minY -= lesser(down + bend, reach);
    maxX += lesser(right + bend, reach);
    maxY += lesser(up + bend, reach);
  }

  const box = boxAt(slot);
  const oldMinX = get(box, Box.MinX);
  const oldMinY = get(box, Box.MinY);
  const oldMaxX = get(box, Box.MaxX);
  const oldMaxY = get(box, Box.MaxY);
  const holds = i32(oldMinX <= minX) & i32(oldMinY <= minY) & i32(oldMaxX >= maxX) & i32(oldMaxY >= maxY);
  if (holds & i32(onlyGrow)) return false;

  // A new box also has room for more of the same motion. That saves searches in the open, and makes idle pairs in a crowd.
  const innerRadius = get(collider, ColliderField.InnerRadius);
  const pathX = get(body, BodyField.PathX);
  const pathY = get(body, BodyField.PathY);
  const speed = abs(pathX) + abs(pathY);
  const pairs = <f64>colliderMeta(slot, ColliderMeta.ContactCount);
  const ahead = lesser(
    (LOOKAHEAD * innerRadius) / (1 + 0.5 * pairs * pairs),
    speed * setting(Setting.TimeStep) * LOOKAHEAD,
  );
  const margin = lesser(setting(Setting.ContactMargin), innerRadius * SMALL_SHARE);
  const halfPerimeter = maxX - minX + (maxY - minY) + 4 * margin + ahead;
  if (holds & i32(oldMaxX - oldMinX + (oldMaxY - oldMinY) <= (1 + SMALL_SHARE) * halfPerimeter)) return false;

  const share = speed > 0 ? (0.5 * ahead) / speed : 0;
  minX -= margin + share * (abs(pathX) - pathX);
  minY -= margin + share * (abs(pathY) - pathY);
  maxX += margin + share * (abs(pathX) + pathX);
  maxY += margin + share * (abs(pathY) + pathY);
  if (onlyGrow)
    setBox(box, lesser(minX, oldMinX), lesser(minY, oldMinY), greater(maxX, oldMaxX), greater(maxY, oldMaxY));
  else setBox(box, minX, minY, maxX, maxY);
  return true;
}

/** Makes the changed boxes the previous ones. It comes after the contacts whose boxes have parted are gone. */
export function commitBoxes(): void {
  for (let i = 0; i < lengthOf(PairList.Changed); i++) {
    const slot = itemOf(PairList.Changed, i);
    commitBox(slot);
    setChanges(slot, changesOf(slot) & BoxChange.Incomplete ? BoxChange.Renewed : 0);
  }
}

export function commitBox(slot: i32): void {
  const box = boxAt(slot);
  setBox(previousBoxAt(slot), get(box, Box.MinX), get(box, Box.MinY), get(box, Box.MaxX), get(box, Box.MaxY));
}

export function previousBoxAt(slot: i32): usize {
  return table(PairTable.PreviousBoxes) + slot * (Box.Size * 8);
}

export function boxesTouch(a: usize, b: usize): bool {
  if (ASC_FEATURE_SIMD) {
    const most = 8 * Box.MaxX;
    const isBefore = f64x2.le(v128.load(a), v128.load(b + most));
    return i32x4.bitmask(v128.and(isBefore, f64x2.le(v128.load(b), v128.load(a + most)))) == 15;
  }
  const alongX = i32(get(a, Box.MinX) <= get(b, Box.MaxX)) & i32(get(b, Box.MinX) <= get(a, Box.MaxX));
  return (
    (alongX & i32(get(a, Box.MinY) <= get(b, Box.MaxY)) & i32(get(b, Box.MinY) <= get(a, Box.MaxY))) != 0
  );
}

function setBox(box: usize, minX: f64, minY: f64, maxX: f64, maxY: f64): void {
  set(box, Box.MinX, minX);
  set(box, Box.MinY, minY);
  set(box, Box.MaxX, maxX);
  set(box, Box.MaxY, maxY);
}
