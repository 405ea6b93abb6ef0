// The roomy boxes that the broad phase pairs up.

import { Box } from '../../../broadphase/box';
import { BodyField, BodyMeta } from '../../state/body-store';
import { BoxChange, ColliderField } from '../../state/collider-store';
import { NONE } from '../../state/slots';
import { MAX_LOOKAHEAD } from '../../state/tuning';
import { Setting } from '../header';
import { MotionTable } from '../subjects/motion';
import { PairList, PairSetting, PairTable, PairWord } from '../subjects/pairs';
import {
  append,
  bodyAt,
  bodyMetaAt,
  boxAt,
  changesOf,
  colliderAt,
  get,
  getInt,
  greater,
  header,
  itemOf,
  lengthOf,
  lesser,
  nextCollider,
  set,
  setChanges,
  setting,
  table,
} from './memory';
import { hasCorridor } from './corridor';
import { predictMotion } from './motion';

/** Launches the awake bodies, fits their boxes to their paths, and lists their colliders and those that changed. */
export function predictMotions(count: i32): void {
  for (let i = 0; i < count; i++) {
    const slot = getInt(table(MotionTable.Awake), i);
    predictMotion(slot);
    for (
      let collider = getInt(bodyMetaAt(slot), BodyMeta.FirstCollider);
      collider != NONE;
      collider = nextCollider(collider)
    ) {
      const isFast = hasCorridor(collider, bodyAt(slot));
      if (!fitBox(collider, slot, false) && !isFast && changesOf(collider) == 0) continue;
      setChanges(collider, changesOf(collider) | BoxChange.Moved | (isFast ? BoxChange.Incomplete : 0));
      append(PairList.Changed, collider);
    }
  }
}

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
    const localX = get(collider, ColliderField.CenterX) - get(body, BodyField.CenterX);
    const localY = get(collider, ColliderField.CenterY) - get(body, BodyField.CenterY);
    const x = cos * localX - sin * localY;
    const y = sin * localX + cos * localY;
    const halfWidth = get(collider, ColliderField.HalfWidth);
    const halfHeight = get(collider, ColliderField.HalfHeight);
    const spread = get(collider, ColliderField.Spread);
    const swing = abs(get(body, BodyField.PathSpin)) * time * reach;
    const halfX = evenLesser(abs(cos) * halfWidth + abs(sin) * halfHeight, spread) + swing;
    const halfY = evenLesser(abs(sin) * halfWidth + abs(cos) * halfHeight, spread) + swing;
    minX -= evenLesser(halfX - x, reach);
    minY -= evenLesser(halfY - y, reach);
    maxX += evenLesser(halfX + x, reach);
    maxY += evenLesser(halfY + y, reach);
  }

  // A new box also has room for the same motion until the next refit, unless that is much.
  const innerRadius = get(collider, ColliderField.InnerRadius);
  const pathX = get(body, BodyField.PathX);
  const pathY = get(body, BodyField.PathY);
  const ahead =
    0.5 * lesser((MAX_LOOKAHEAD * innerRadius) / (abs(pathX) + abs(pathY)), setting(PairSetting.Lookahead));
  const leftward = ahead * (abs(pathX) - pathX);
  const downward = ahead * (abs(pathY) - pathY);
  const rightward = ahead * (abs(pathX) + pathX);
  const upward = ahead * (abs(pathY) + pathY);

  const box = boxAt(slot);
  const oldMinX = get(box, Box.MinX);
  const oldMinY = get(box, Box.MinY);
  const oldMaxX = get(box, Box.MaxX);
  const oldMaxY = get(box, Box.MaxY);
  const isRefit = !onlyGrow && header(PairWord.IsRefit);
  const weight = f64(isRefit);
  const holds =
    i32(oldMinX <= minX - weight * leftward) &
    i32(oldMinY <= minY - weight * downward) &
    i32(oldMaxX >= maxX + weight * rightward) &
    i32(oldMaxY >= maxY + weight * upward);
  const margin = lesser(setting(PairSetting.BoundsMargin), innerRadius * 0.125);
  minX -= margin + leftward;
  minY -= margin + downward;
  maxX += margin + rightward;
  maxY += margin + upward;
  if (holds && !(isRefit && oldMaxX - oldMinX + (oldMaxY - oldMinY) > 1.5 * (maxX - minX + (maxY - minY))))
    return false;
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

/** The lesser of two to within rounding, with no branch to mispredict. */
function evenLesser(a: f64, b: f64): f64 {
  return (a + b - abs(a - b)) * 0.5;
}
